/* Text that keeps within a width. SVG does not wrap, and the reader's font is not known, so widths
 * are estimates that err on the wide side. */
#pragma once

#include "api/text/buffer.h"

typedef struct {
    int x, y; /* the top left corner */
    int width, font_size;
    int most_lines;
} TextBox;

int svg_text_width(Span text, int font_size);

/* Appends a <text> element for each line, and returns their height. What does not fit is cut, and
 * ends in an ellipsis. */
int svg_text_write(Buffer *out, Span text, TextBox box);
