#!/bin/sh
# Prints the C that builds the given files into the program (see embedded.h).
set -eu
echo '#include "server/embedded.h"'
echo 'Span embedded_file(const char *name) {'
for file in "$@"; do
    echo "if (strcmp(name, \"${file##*/}\") == 0) {"
    echo 'static const unsigned char data[] = {'
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '}; return (Span){(const char *)data, sizeof data}; }'
done
echo 'return (Span){NULL, 0}; }'
