/* What the tools' command lines have in common. */
#pragma once

#include "api/text/text.h"

/* -1 if the text is anything else. */
static inline int whole_number(const char *text) {
    Span rest = span_of(text);
    int number = text_take_digits(&rest);
    return rest.length ? -1 : number;
}
