/* RenLib's .lib: a tree of two-byte nodes, depth first. The main line runs to the first leaf, so
 * the rest of the file is never read. */
#include "api/formats/reader.h"
#include "api/text/text.h"

enum { HEADER_BYTES = 20, SIZE = 15, ROW_STEP = 16, HEADLINE_END = '\b' };
enum { IS_LEAF = 0x40, HAS_COMMENT = 0x20 | 0x08, HAS_MORE_FLAGS = 0x01, HAS_LABEL = 0x01 };

static bool take_pair(RecordReader *reader, uint8_t pair[2]) {
    Span rest = stream_ahead(&reader->stream, 2);
    if (rest.length < 2) return record_fail(reader, 0, "The RenLib file is cut short");
    memcpy(pair, rest.data, 2);
    stream_skip(&reader->stream, 2);
    return true;
}

/* It runs up to a pair that holds a zero. */
static void take_text(RecordReader *reader, Buffer *text) {
    text->length = 0;
    for (uint8_t pair[2] = {1, 1}; pair[0] && pair[1] && take_pair(reader, pair);) {
        for (int i = 0; i < 2 && pair[i]; i++)
            buffer_append(text, pair[i] == HEADLINE_END ? "\n" : (const char *)&pair[i], 1);
        if (text->length > MAX_FILE_BYTES &&
            !record_refuse_length(reader, "A comment", MAX_FILE_BYTES))
            return;
    }
}

static void add_comment(RecordReader *reader, const Decoder *decoder, Span text) {
    Buffer decoded = {0};
    if (decoder->converter) decoder_append(decoder, text, &decoded);
    record_add_comment(reader, reader->record->game.move_count,
                       decoder->converter ? buffer_span(&decoded) : text);
    buffer_free(&decoded);
}

/* False after the main line's last. */
static bool read_node(RecordReader *reader, bool is_root, const Decoder *decoder, Buffer *text) {
    Game *game = &reader->record->game;
    Origin origin = record_origin(reader, 0);
    uint8_t node[2] = {0}, more[2] = {0};
    if (!take_pair(reader, node)) return false;
    if (node[0])
        game_add_stone(game, (node[0] - 1) % ROW_STEP, (node[0] - 1) / ROW_STEP,
                       span_of("in the library"), origin);
    else if (!is_root) game_add_move(game, PASS, origin);
    if (node[1] & HAS_MORE_FLAGS) take_pair(reader, more);
    if (node[1] & HAS_COMMENT) {
        take_text(reader, text);
        add_comment(reader, decoder, buffer_span(text));
    }
    if (more[1] & HAS_LABEL) take_text(reader, text);
    return !(node[1] & IS_LEAF) && !reader->record->problem.kind;
}

static bool read_renlib(RecordReader *reader) {
    Stream *stream = &reader->stream;
    if (reader->record->number > 1) return false;
    record_set_size(reader, SIZE, SIZE, 0);
    reader->record->rule = RULE_RENJU;
    if (stream_peek(stream, HEADER_BYTES - 1) == STREAM_END)
        record_fail(reader, 0, "The RenLib file is cut short");
    stream_skip(stream, HEADER_BYTES);
    Decoder decoder;
    Buffer text = {0};
    decoder_open(&decoder, reader->terms.charset.text);
    /* Some programs mark no leaf on a file's last node, and some add a line end to it. */
    for (bool is_root = true; stream_peek(stream, stream_peek(stream, 0) == '\n') != STREAM_END &&
                              read_node(reader, is_root, &decoder, &text);)
        is_root = false;
    buffer_free(&text);
    decoder_close(&decoder);
    return true;
}

static const char *recognise(Span line, Span rest) {
    return text_starts_with(line, "\xffRenLib\xff") ? rest.data : NULL;
}

const Format renlib_format = {SIGN_BYTES, recognise, .read = read_renlib};
