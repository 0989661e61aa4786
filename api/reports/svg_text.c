#include "api/reports/svg_text.h"

#include "api/reports/xml_text.h"
#include "api/text/text.h"

/* Widths are in hundredths of the font's size. */
enum { EM = 100, SPELT_CONTROL = 6 * EM };

static int ascii_width(char c) {
    if (c < ' ' || c == 0x7f || strchr("MWmw@%", c)) return 103;
    if (strchr(" ijlI.,:;'|", c)) return 33;
    if (strchr("frt()-!", c)) return 42;
    return is_digit(c) || (c >= 'a' && c <= 'z') ? 64 : 84;
}

/* By its first byte in UTF-8, which tells the scripts apart well enough. */
static int character_width(Span text) {
    uint8_t first = (uint8_t)text.data[0];
    if (first < 0x80) return ascii_width((char)first);
    if (text_character_length(text) && text_control(text) > 0xff) return SPELT_CONTROL;
    if (first < 0xe0) return 95;
    return first >= 0xe3 && first <= 0xed ? 105 : 135;
}

static size_t step(Span text) {
    size_t length = text_character_length(text);
    return length ? length : 1;
}

int svg_text_width(Span text, int font_size) {
    int64_t width = 0;
    for (; text.length; text = span_from(text, step(text))) width += character_width(text);
    return (int)((width * font_size + EM - 1) / EM);
}

/* The bytes that fit in `room`, which are never none. */
static size_t fitting(Span text, int room) {
    size_t length = 0;
    while (length < text.length) {
        Span rest = span_from(text, length);
        if ((room -= character_width(rest)) < 0 && length) break;
        length += step(rest);
    }
    return length;
}

static size_t whole_words(Span text, size_t length) {
    for (size_t end = length; end > 0; end--)
        if (text.data[end] == ' ') return end;
    return length;
}

int svg_text_write(Buffer *out, Span text, TextBox box) {
    int room = box.width * EM / box.font_size, line_height = box.font_size * 7 / 5, lines = 0;
    for (text = text_trim(text); text.length && lines < box.most_lines; lines++) {
        size_t length = fitting(text, room);
        bool is_cut = length < text.length && lines + 1 == box.most_lines;
        if (is_cut) length = fitting(text, room - EM);
        else if (length < text.length) length = whole_words(text, length);
        buffer_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\">", box.x,
                      box.y + lines * line_height + box.font_size, box.font_size);
        xml_append_text(out, (Span){text.data, length});
        buffer_append_text(out, is_cut ? "…</text>\n" : "</text>\n");
        text = text_skip_spaces(span_from(text, length));
    }
    return lines * line_height;
}
