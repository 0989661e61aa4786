#include "api/warnings.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/text/writer.h"

void warnings_add(Warnings *warnings, const char *format, ...) {
    char sentence[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    buffer_append(&warnings->sentences, sentence, strlen(sentence) + 1);
}

const char *warnings_next(const Warnings *warnings, const char *previous) {
    Span all = buffer_span(&warnings->sentences);
    const char *next = previous ? previous + strlen(previous) + 1 : all.data;
    return next < all.data + all.length ? next : NULL;
}

void warnings_write(Buffer *out, const Warnings *warnings) {
    write_open_array(out, "warnings");
    for (const char *warning = NULL; (warning = warnings_next(warnings, warning));)
        write_string(out, NULL, warning);
    write_close_array(out);
}

void warnings_join(const Warnings *warnings, Buffer *out) {
    for (const char *warning = NULL; (warning = warnings_next(warnings, warning));)
        buffer_printf(out, "%s%s", warning == warnings->sentences.data ? "" : " ", warning);
}
