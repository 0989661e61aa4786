#include "api/formats/move_note.h"

#include "api/formats/move_tokens.h"
#include "api/formats/move_words.h"
#include "api/text/text.h"

void note_open(Note *note, char opener, int line) {
    *note = (Note){line, opener, .depth = 1, .text = note->text};
    note->text.length = 0;
}

static bool begins_with_first_move(Span text, bool needs_number) {
    MoveToken token = move_token_take(&text);
    if (move_token_restarts(token)) token = move_token_take(&text);
    else if (needs_number) return false;
    return token.kind == TOKEN_MOVES;
}

/* It stops at the next {, so no text is searched twice. */
static bool closes_ahead(RecordReader *reader, const char *from) {
    Span window = stream_ahead(&reader->stream, 0);
    Span ahead = span_from(window, (size_t)(from - window.data));
    for (size_t i = 0; i < ahead.length && i < HEAD_BYTES && ahead.data[i] != '{'; i++)
        if (ahead.data[i] == '}') return true;
    return false;
}

/* A comment may quote moves from the first on, so those end it only if nothing else does. */
static bool meets_game(Note *note, RecordReader *reader, Span text, bool begins_line,
                       bool follows_blank) {
    if (begins_line && move_tokens_begin_with_tag(text)) return true;
    if (!begins_line && !note->follows_result) return false;
    if (!begins_with_first_move(text, !begins_line || !note->follows_result)) return false;
    if (note->follows_result && follows_blank) return true;
    bool is_set_apart = note->follows_result || follows_blank;
    if (note->opener == '(') return is_set_apart;
    if (!note->is_closed_ahead && !closes_ahead(reader, text.data)) return true;
    note->is_closed_ahead = true;
    if (is_set_apart && !note->doubt_line) note->doubt_line = record_line(reader);
    return false;
}

/* The length of the word that `text` begins with, short of the bracket that ends the note. */
static size_t scan_word(Note *note, RecordReader *reader, Span text) {
    char closer = note->opener == '{' ? '}' : ')';
    size_t length = 0;
    for (; length < text.length && !text_space_length(span_from(text, length)); length++) {
        char c = text.data[length];
        if (c == closer && !--note->depth) break;
        if (c == note->opener && c == '(') note->depth++;
        else if (c == note->opener && !note->doubt_line) note->doubt_line = record_line(reader);
    }
    return length;
}

NoteEnd note_read(Note *note, RecordReader *reader, Span *line, bool follows_blank) {
    Span start = *line;
    bool begins_line = note->line != record_line(reader);
    for (; note->depth && (*line = text_skip_spaces(*line)).length; begins_line = false) {
        if (meets_game(note, reader, *line, begins_line, begins_line && follows_blank))
            return NOTE_MEETS_GAME;
        Span word = {line->data, scan_word(note, reader, *line)};
        note->follows_result = move_word_is_result(word);
        *line = span_from(*line, word.length);
    }
    if (note->text.length > MAX_FILE_BYTES) {
        record_refuse_length(reader, "A comment", MAX_FILE_BYTES);
    } else {
        buffer_append(&note->text, start.data, start.length - line->length);
        if (note->depth) buffer_append_text(&note->text, "\n");
    }
    if (note->depth) return NOTE_GOES_ON;
    *line = span_from(*line, 1);
    return NOTE_CLOSED;
}
