#include "api/formats/table.h"

#include "api/text/text.h"

/* The format that is recognised on the earliest line reads the file. Move text has no mark of its
 * own, and takes what no other does. */
static const Format *const marked_formats[] = {&psq_format, &sgf_format, NULL};

static bool is_binary(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.data[i] < '\a') return true;
    return text_starts_with(text, "\xffRenLib") || text_starts_with(text, "\x1f\x8b");
}

bool record_read(Span text, RecordReader *reader) {
    reader->rule = NO_RULE;
    while (text.length && !text.data[text.length - 1]) text.length--;
    if (is_binary(text))
        return record_fail(reader, 0,
                           "This is a binary file, or UTF-16 without a byte-order mark; save the "
                           "game as SGF, .psq or move text");
    int number = 1;
    for (Span rest = text; rest.length; number++) {
        Span start = rest, line = text_take_line(&rest);
        for (const Format *const *format = marked_formats; *format; format++) {
            const char *game = (*format)->recognise(line, start);
            if (game)
                return (*format)->read(span_from(start, (size_t)(game - start.data)), number,
                                       reader);
        }
    }
    return move_text_format.read(text, 1, reader);
}
