/* A file of move text, as people and PlayOK write it: moves, with tags, comments, variations, a
 * result, and prose above or below. A line that could be either moves or prose is refused. */
#include <stdlib.h>

#include "api/formats/collection.h"
#include "api/formats/move_heading.h"
#include "api/formats/move_layout.h"
#include "api/formats/move_note.h"
#include "api/formats/move_variations.h"
#include "api/formats/move_words.h"
#include "api/text/text.h"

/* What lasts from game to game. */
typedef struct {
    Layout layout;
    Heading heading;
    Buffer loose_notes; /* set apart from the moves above, so they belong to any that follow */
} TextFile;

typedef struct {
    RecordReader *reader;
    TextFile *file;
    Variations variations;
    Note note;
    int line;
    int prose_line; /* the first line of prose after the moves, or 0 */
    int names;      /* seen so far on the main line, whether or not they could be played */
    bool has_result, variation_has_result; /* no move has followed it */
    bool knows_result, has_winner;
    bool follows_blank; /* nothing has been read since a blank line */
    bool note_is_loose, note_ends_variation, doubts_note;
    bool numbers_have_brackets; /* as in "12)" */
    bool seats_are_swapped;
} TextGame;

static bool in_variation(const TextGame *game) { return game->variations.open.length > 0; }

static void add_note(TextGame *game, Span text, bool is_loose) {
    Buffer *loose = &game->file->loose_notes;
    if (!is_loose && !loose->length) {
        variations_add_comment(&game->variations, text);
    } else if (loose->length <= MAX_FILE_BYTES && (text = text_trim(text)).length) {
        buffer_append(loose, text.data, text.length);
        buffer_append_text(loose, "\n");
    }
}

static void settle_loose_notes(TextGame *game) {
    Buffer *loose = &game->file->loose_notes;
    if (loose->length > MAX_FILE_BYTES)
        record_refuse_length(game->reader, "A comment", MAX_FILE_BYTES);
    else variations_add_comment(&game->variations, buffer_span(loose));
    loose->length = 0;
}

static void close_brackets(TextGame *game) {
    game->variation_has_result = false;
    if (in_variation(game)) variations_close(&game->variations);
    else if (!game->numbers_have_brackets)
        record_fail(game->reader, game->line, "A ) has no ( before it");
    else
        record_fail(game->reader, game->line,
                    "A ) has no ( before it, or a move runs into a move number; send files with "
                    "curl --data-binary, as curl -d strips line ends");
}

/* False if the next game begins at `*line`. */
static bool read_note(TextGame *game, Span *line) {
    Note *note = &game->note;
    NoteEnd end = note_read(note, game->reader, line, game->follows_blank);
    if (end != NOTE_CLOSED) return end == NOTE_GOES_ON;
    if (note->doubt_line && !game->doubts_note) {
        warnings_add(&game->reader->record->warnings,
                     "The comment that begins on line %d may lack its }, since line %d has what "
                     "looks like another comment or game.",
                     note->line, note->doubt_line);
        game->doubts_note = true;
    }
    Span text = buffer_span(&note->text);
    if (!game->names && heading_is_statement(text))
        heading_read_line(&game->file->heading, text, note->line);
    else add_note(game, text, game->note_is_loose);
    if (note->opener == '(' && move_words_resemble(text) && !game->doubts_note) {
        warnings_add(&game->reader->record->warnings,
                     "The brackets on line %d have both moves and other words, so \"%s\" was kept "
                     "as a comment.",
                     note->line, text_excerpt(text).text);
        game->doubts_note = true;
    }
    if (game->note_ends_variation) close_brackets(game);
    game->note_ends_variation = false;
    note->line = 0;
    return true;
}

static void open_note(TextGame *game, char opener) {
    note_open(&game->note, opener, game->line);
    game->note_is_loose = game->has_result && game->follows_blank;
}

static void read_remark(TextGame *game, Span text, bool is_whole_line) {
    while (span_at(text, 0) == '#') text = span_from(text, 1);
    bool is_loose = is_whole_line && !in_variation(game) &&
                    (game->has_result || game->follows_blank || !game->names);
    bool is_statement = is_whole_line && !in_variation(game) && heading_is_statement(text);
    if (is_loose || is_statement) heading_read_line(&game->file->heading, text, game->line);
    if (!is_statement) add_note(game, text, is_loose);
}

static void read_prose(TextGame *game, Span text, bool is_whole_line) {
    bool is_statement = is_whole_line && heading_is_statement(text);
    if (is_whole_line) heading_read_line(&game->file->heading, text, game->line);
    if (is_statement) return;
    if (move_words_resemble(text))
        record_fail(
            game->reader, game->line,
            "\"%s\" is partly moves and partly something else; correct it, or begin it with #",
            text_excerpt(text).text);
    if (game->names && !game->prose_line) game->prose_line = game->line;
    if (!game->names && is_whole_line) heading_read_fact(game->reader, text);
}

static void read_moves(TextGame *game, MoveToken token) {
    if (game->prose_line)
        record_fail(game->reader, game->prose_line,
                    "This is not a move, but more moves follow on line %d; correct or remove it",
                    game->line);
    if (!game->names) heading_apply(&game->file->heading, game->reader, game->line);
    Layout *layout = &game->file->layout;
    /* On a larger board, column p proves nothing. */
    game->variations.skips_i = layout->skips_i && game->reader->record->game.start.size == 15;
    if (!game->names && game->variations.skips_i)
        warnings_add(&game->reader->record->warnings,
                     "The file has a column p and no column i, so j to p were read as i to o.");
    if (!game->names && layout->has_winners && !game->has_winner)
        warnings_add(&game->reader->record->warnings,
                     "Line %d does not begin with a winner as others do, but was read as a game.",
                     game->line);
    settle_loose_notes(game);
    game->has_result = false;
    game->seats_are_swapped = game->variations.swap_marks % 2;
    game->names = min_int(game->names + max_int(token.number, 1), MAX_GAME_MOVES);
    variations_add_moves(&game->variations, token, game->line);
}

static void read_result(TextGame *game, Span word) {
    RecordReader *reader = game->reader;
    if (game->knows_result || text_is(word, "*") || text_is(word, "unknown")) return;
    if (!record_fact(reader, FACT_RESULT).length) record_set_fact(reader, FACT_RESULT, word);
    game->knows_result = true;
}

/* Where the next round bracket is, or the length. */
static size_t next_bracket(Span text) {
    size_t at = 0;
    while (at < text.length && text.data[at] != '(' && text.data[at] != ')') at++;
    return at;
}

static bool begins_variation(const TextGame *game, Span rest) {
    Span after = rest;
    MoveToken first = move_token_take(&after);
    bool is_bracketed_number =
        first.kind == TOKEN_NUMBER && first.text.data[first.text.length - 1] == ')';
    return (!is_bracketed_number || game->numbers_have_brackets) &&
           move_tokens_begin_variation(rest);
}

/* Whether the text is to be read token by token. */
static bool is_move_text(const TextGame *game, Span text) {
    bool is_amid_moves = game->names && !game->has_result;
    for (bool has_aside = false;;) {
        TokenKind kind = move_token_take(&text).kind;
        if (kind == TOKEN_NUMBER || kind == TOKEN_SWAP) continue;
        if (kind == TOKEN_MARK || kind == TOKEN_CLOSE) return is_amid_moves && !game->prose_line;
        if (kind != TOKEN_OPEN) return kind != TOKEN_OTHER;
        if (has_aside) return true;
        if (begins_variation(game, text)) return game->names > 0;
        /* What follows the brackets decides. */
        size_t end = next_bracket(text);
        if (span_at(text, end) != ')') return is_amid_moves && !game->prose_line;
        text = span_from(text, end + 1);
        has_aside = true;
    }
}

static bool begins_another_game(const TextGame *game, MoveToken token) {
    const Variation *variation = variations_innermost(&game->variations);
    bool restarts = move_token_restarts(token), is_move = token.kind == TOKEN_MOVES;
    if (variation)
        return (restarts && (variation->has_move || game->follows_blank)) ||
               (is_move && game->variation_has_result);
    if (!game->names) return false;
    if (restarts) return game->names > 1 || game->follows_blank || game->has_result;
    /* A size or a rule heads the moves below it, unless their numbers go on. */
    bool is_headed =
        game->file->heading.unused_line && game->variations.number.kind != TOKEN_NUMBER;
    return is_move && (game->has_result || is_headed);
}

static void open_brackets(TextGame *game, Span rest) {
    if (!begins_variation(game, rest)) {
        open_note(game, '(');
        return;
    }
    if (!game->names)
        record_fail(game->reader, game->line, "A variation must follow the move that it replaces");
    variations_open(&game->variations, game->line);
}

/* Moves and words, within a variation. Prose takes the rest of it as a comment on its last move. */
static void read_in_variation(TextGame *game, MoveToken token, Span *rest) {
    if (move_token_is_plain(token)) {
        variations_add_moves(&game->variations, token, game->line);
    } else if (token.kind == TOKEN_RESULT) {
        variations_add_comment(&game->variations, token.text);
        game->variation_has_result = true;
    } else if (token.kind != TOKEN_SWAP) {
        *rest = (Span){token.text.data, (size_t)(rest->data + rest->length - token.text.data)};
        open_note(game, '(');
        game->note_ends_variation = true;
    }
}

static void read_token(TextGame *game, MoveToken token, Span *rest) {
    switch (token.kind) {
    case TOKEN_COMMENT: open_note(game, '{'); return;
    case TOKEN_OPEN: open_brackets(game, *rest); return;
    case TOKEN_CLOSE: close_brackets(game); return;
    case TOKEN_MARK: variations_add_mark(&game->variations, token.text); return;
    case TOKEN_NUMBER:
        game->variations.number = token;
        game->numbers_have_brackets |= token.text.data[token.text.length - 1] == ')';
        return;
    default: break;
    }
    if (in_variation(game)) {
        read_in_variation(game, token, rest);
    } else if (token.kind == TOKEN_RESULT) {
        game->has_result = true;
        read_result(game, token.text);
    } else if (token.kind == TOKEN_SWAP) {
        game->variations.swap_marks += game->variations.swap_marks < MAX_GAME_MOVES;
        game->variations.number.kind = TOKEN_END;
    } else {
        read_moves(game, token);
    }
}

/* Tags, or a winner. False if they are the next game's. */
static bool read_line_start(TextGame *game, Span *line) {
    Span rest = *line, name, value;
    for (; move_tokens_take_tag(&rest, &name, &value); *line = rest) {
        if (game->names) return false;
        heading_read_tag(&game->file->heading, game->reader, name, value, game->line);
    }
    if (!move_tokens_take_winner(&rest, &value)) return true;
    /* Elsewhere a colour is PlayOK's mark, and a result ends the game above. */
    bool is_winner = game->file->layout.has_winners ||
                     (!move_word_is_result(value) &&
                      (!move_word_is_filler(value) || (game->has_result && game->names)));
    if (!is_winner) return true;
    if (game->names) return false;
    read_result(game, value);
    game->has_winner = true;
    *line = rest;
    return true;
}

/* False if the next game begins at `*line`. */
static bool read_line(TextGame *game, Span *line) {
    bool is_first = !game->note.line;
    if (is_first && !read_line_start(game, line)) return false;
    for (;; is_first = game->follows_blank = false) {
        if (game->note.line) {
            if (!read_note(game, line)) return false;
            if (game->note.line) return true;
            game->follows_blank = false;
        }
        Span rest = *line;
        MoveToken token = move_token_take(&rest);
        if (token.kind == TOKEN_END) return true;
        *line = span_from(*line, (size_t)(token.text.data - line->data));
        if (token.kind == TOKEN_REMARK) {
            read_remark(game, rest, is_first);
            return true;
        }
        bool may_be_prose = is_first || (game->has_result && token.kind != TOKEN_NUMBER &&
                                         token.kind != TOKEN_SWAP);
        if (may_be_prose && !in_variation(game) && !is_move_text(game, *line)) {
            read_prose(game, *line, is_first);
            return true;
        }
        if (begins_another_game(game, token)) return false;
        read_token(game, token, &rest);
        *line = rest;
    }
}

/* With as much after it in the window as a comment may need to look at. */
static Span peek_line(TextGame *game) {
    RecordReader *reader = game->reader;
    Stream *stream = &reader->stream;
    if (reader->line_left) return (Span){stream_ahead(stream, 0).data, reader->line_left};
    Span line = record_peek_line(reader);
    if (!game->note.line && !memchr(line.data, '{', line.length)) return line;
    size_t indent = (size_t)(line.data - stream_ahead(stream, 0).data);
    line.data = stream_ahead(stream, indent + line.length + HEAD_BYTES).data + indent;
    return line;
}

static void read_lines(TextGame *game) {
    RecordReader *reader = game->reader;
    Stream *stream = &reader->stream;
    while (stream_peek(stream, 0) != STREAM_END) {
        game->line = record_line(reader);
        if (!game->names && !game->file->heading.has_tags) reader->record->line = stream->line;
        Span line = peek_line(game);
        bool is_blank = !line.length, goes_on = read_line(game, &line);
        game->follows_blank = is_blank;
        reader->line_left = goes_on ? 0 : line.length;
        if (!goes_on) {
            stream_skip(stream, (size_t)(line.data - stream_ahead(stream, 0).data));
            return;
        }
        stream_skip_line(stream);
        if (game->file->layout.lines_are_games && (game->names || reader->record->problem.kind))
            return;
    }
    settle_loose_notes(game);
    if (game->names && game->file->heading.unused_line)
        warnings_add(&reader->record->warnings,
                     "The size or rule on line %d was not used; state it above the moves.",
                     game->file->heading.unused_line);
}

static bool read_text_file(RecordReader *reader) {
    Record *record = reader->record;
    bool is_first = !reader->state;
    Excerpt opening_words = {0};
    if (is_first && !(reader->state = calloc(1, sizeof(TextFile)))) return false;
    TextFile *file = reader->state;
    if (is_first) {
        file->layout = layout_survey(reader);
        opening_words = text_excerpt(text_trim(stream_line(&reader->stream, sizeof(Excerpt))));
    }
    TextGame game = {reader, file, .variations.reader = reader};
    read_lines(&game);
    if (game.note.line)
        record_fail(reader, game.note.line, "A %s is never closed",
                    game.note.opener == '{' ? "{ comment" : "(");
    if (in_variation(&game))
        record_fail(reader, variations_innermost(&game.variations)->line,
                    "A ( variation is never closed");
    bool is_game = game.names || file->heading.has_tags;
    if (is_game && !game.names) heading_apply(&file->heading, reader, game.line);
    heading_end_game(&file->heading, reader, game.seats_are_swapped);
    variations_end(&game.variations);
    buffer_free(&game.note.text);
    if (is_first && !is_game)
        record_fail(reader, 1,
                    "No game begins at \"%s\"; send a JSON object, or with curl "
                    "--data-binary " FORMATS_READ,
                    opening_words.text);
    return is_game || record->problem.kind;
}

static void free_text_file(void *state) {
    buffer_free(&((TextFile *)state)->loose_notes);
    free(state);
}

const Format move_text_format = {SIGN_NONE, .read = read_text_file, .free_state = free_text_file};
