#include "server/message.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/text/text.h"

void message_print(const char *format, ...) {
    char line[2 * PATH_MAX], shown[sizeof line];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_copy_shown(shown, sizeof shown, span_of(line));
    fprintf(stderr, "gomokud: %s\n", shown);
}
