/* Piskvork's .psq: a header with the size, a line of x,y,ms for each stone, and a trailer. That has
 * the two players, a code for how the game ended, and in Gomocup's files "winner,tournament". */
#include "api/formats/move_words.h"
#include "api/formats/reader.h"
#include "api/text/text.h"

/* Steps to just past "20x20". */
static bool take_size(Span *line, int *width, int *height) {
    Span rest = text_skip_spaces(*line);
    if (!text_starts_with(rest, "piskvork")) return false;
    while (is_letter(span_at(rest, 0))) rest = span_from(rest, 1);
    rest = text_skip_spaces(rest);
    *width = text_take_digits(&rest);
    rest = text_skip_spaces(rest);
    if (*width < 0 || to_lower(span_at(rest, 0)) != 'x') return false;
    *line = text_skip_spaces(span_from(rest, 1));
    return (*height = text_take_digits(line)) >= 0;
}

static bool is_header(Span line) {
    int width = 0, height = 0;
    return take_size(&line, &width, &height);
}

static int count_commas(Span text) {
    int count = 0;
    for (size_t i = 0; i < text.length; i++) count += text.data[i] == ',';
    return count;
}

static bool take_comma(Span *rest) {
    *rest = text_skip_spaces(*rest);
    if (span_at(*rest, 0) != ',') return false;
    *rest = text_skip_spaces(span_from(*rest, 1));
    return true;
}

typedef struct {
    int x, y;
    double ms; /* negative if it is not given */
} TimedStone;

static bool read_stone(Span line, TimedStone *stone) {
    stone->ms = -1;
    if ((stone->x = text_take_digits(&line)) < 0 || !take_comma(&line) ||
        (stone->y = text_take_digits(&line)) < 0)
        return false;
    return !line.length ||
           (take_comma(&line) && (!line.length || text_to_number(line, &stone->ms)));
}

/* Whether a stone's row could have lost its last digit. */
static bool may_be_cut(RecordReader *reader, Span row, int y) {
    if (count_commas(row) > 1 || 10 * y > reader->record->game.start.size) return false;
    return stream_peek(&reader->stream, stream_line(&reader->stream, MAX_FILE_BYTES).length) ==
           STREAM_END;
}

/* Piskvork's codes. */
enum { ENDED_BY_ERROR = -2, ENDED_NORMALLY = 0, ENDED_BY_TIME = 15 };

typedef struct {
    bool second_begins, has_times, may_have_opening, was_warned;
    int trailer_line, trailer_rows;
    Buffer names[2];
    bool has_code, has_tournament;
    double code;
    int winner; /* Gomocup's: 0 for a draw */
} Psq;

static void read_trailer_row(RecordReader *reader, Psq *psq, Span row) {
    Span rest = row;
    int number = text_take_digits(&rest), index = psq->trailer_rows;
    psq->trailer_rows = min_int(index + 1, 3);
    if (number >= 0 && take_comma(&rest) &&
        (is_letter(span_at(rest, 0)) || (psq->has_code && number <= 2 && rest.length))) {
        /* The tournament's name is all that tells the rule. */
        reader->record->rule = record_rule_named(rest);
        reader->record->rule_hint = "its tournament's name";
        record_set_fact(reader, FACT_EVENT, rest);
        psq->has_tournament = true;
        psq->winner = number;
    } else if (index < 2) {
        double code = 0;
        if (text_to_number(row, &code)) psq->trailer_rows = 3;
        else buffer_append(&psq->names[index], row.data, row.length);
    } else if (index == 2) {
        psq->has_code = text_to_number(row, &psq->code);
    }
}

static void read_row(RecordReader *reader, Psq *psq, Span row) {
    Record *record = reader->record;
    int line = record_line(reader);
    TimedStone stone;
    if (!read_stone(row, &stone)) {
        if (!psq->trailer_line) psq->trailer_line = line;
        read_trailer_row(reader, psq, row);
    } else if (psq->trailer_line) {
        if (!psq->was_warned)
            warnings_add(
                &record->warnings,
                "Line %d is not a move, so the game ends there, though line %d looks like one.",
                psq->trailer_line, line);
        psq->was_warned = true;
    } else {
        Excerpt written = text_excerpt(row);
        bool has_time = count_commas(row) > 1, is_doubtful = may_be_cut(reader, row, stone.y);
        if (is_doubtful)
            warnings_add(&record->warnings, "The file may be cut short in line %d, which was %s.",
                         line, psq->has_times ? "left out" : "read as it stands");
        if (!record->game.move_count) psq->may_have_opening = stone.ms <= 0;
        if ((!is_doubtful || !psq->has_times) &&
            game_add_stone(&record->game, stone.x - 1, stone.y - 1, span_of(written.text),
                           record_origin(reader, line)) &&
            stone.ms >= 0 && stone.ms <= INT32_MAX)
            record_set_move_time(reader, record_last_node(reader), (int64_t)stone.ms);
        psq->has_times |= has_time;
    }
}

/* Brains are named by their files. */
static Span without_extension(Span name) {
    Span end = span_from(name, name.length > 4 ? name.length - 4 : name.length);
    if (text_is(end, ".zip") || text_is(end, ".exe")) name.length -= end.length;
    return name;
}

/* Two lines of other text may follow the stones, so players need a sign that they are. */
static void set_players(RecordReader *reader, const Psq *psq) {
    Span first = buffer_span(&psq->names[0]), second = buffer_span(&psq->names[1]);
    bool are_brains = without_extension(first).length < first.length ||
                      without_extension(second).length < second.length;
    if (!second.length || !(psq->has_code || psq->has_tournament || are_brains)) return;
    record_set_fact(reader, FACT_BLACK, without_extension(psq->second_begins ? second : first));
    record_set_fact(reader, FACT_WHITE, without_extension(psq->second_begins ? first : second));
}

static Status status_on_board(const Record *record) {
    Game game = record->game;
    game.start.rule = record->rule == NO_RULE ? RULE_FREESTYLE : (Rule)record->rule;
    return game_replay(&game).fault == REPLAY_LEGAL ? game.outcome.status : STATUS_ONGOING;
}

/* Gomocup's winner 1 is whoever moved first after the opening, whose length the file does not
 * tell. But whoever loses by a foul, a crash or the clock is left to move, as after a five. */
static Status status_of(const Record *record, const Psq *psq) {
    Status last_mover_won = status_won_by(record->game.move_count % 2 ? BLACK : WHITE);
    if (psq->has_tournament && psq->winner <= 2) {
        if (!psq->winner) return STATUS_DRAW;
        if (!psq->may_have_opening) return status_won_by(psq->winner == 1 ? BLACK : WHITE);
        bool has_fouls = record->rule == RULE_RENJU;
        return has_fouls && status_on_board(record) == STATUS_WHITE_WON ? STATUS_WHITE_WON
                                                                        : last_mover_won;
    }
    if (!psq->has_code) return STATUS_ONGOING;
    if (psq->code == ENDED_BY_ERROR || psq->code == ENDED_BY_TIME) return last_mover_won;
    return psq->code == ENDED_NORMALLY ? status_on_board(record) : STATUS_ONGOING;
}

static void finish_game(RecordReader *reader, Psq *psq) {
    static const char *const results[] = {[STATUS_ONGOING] = "",
                                          [STATUS_BLACK_WON] = "1-0",
                                          [STATUS_WHITE_WON] = "0-1",
                                          [STATUS_DRAW] = "1/2-1/2"};
    set_players(reader, psq);
    if (!reader->record->problem.kind && !reader->is_passing_over)
        record_set_fact(reader, FACT_RESULT, span_of(results[status_of(reader->record, psq)]));
    buffer_free(&psq->names[0]);
    buffer_free(&psq->names[1]);
}

/* After the size come the players' levels, and which of the two began: ", 11:11, 0". */
static bool does_second_begin(Span after_size) {
    const char *comma = memrchr(after_size.data, ',', after_size.length);
    return comma && count_commas(after_size) == 2 &&
           text_is(text_trim(span_from(after_size, (size_t)(comma - after_size.data) + 1)), "1");
}

static bool read_psq(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Span header = record_peek_line(reader);
    int width = 0, height = 0, line = record_line(reader);
    if (!take_size(&header, &width, &height)) return false;
    record_set_size(reader, width, height, line);
    Psq psq = {.second_begins = does_second_begin(header)};
    bool is_run_together = count_commas(header) > 2;
    stream_skip_line(stream);
    stream_skip_spaces(stream);
    if (is_run_together && stream_peek(stream, 0) == STREAM_END)
        record_fail(reader, line,
                    "The file's line ends are missing; send it with curl --data-binary, as "
                    "curl -d strips them");
    for (; stream_peek(stream, 0) != STREAM_END; stream_skip_line(stream)) {
        Span row = record_peek_line(reader);
        if (is_header(row)) break;
        if (row.length) read_row(reader, &psq, row);
    }
    finish_game(reader, &psq);
    return true;
}

/* A title may begin as a header does, but then no stones follow it. */
static const char *recognise(Span line, Span rest) {
    int width = 0, height = 0;
    TimedStone stone;
    if (!take_size(&line, &width, &height)) return NULL;
    Span after = rest;
    text_take_line(&after);
    after = text_skip_spaces(after);
    Span next = text_trim(text_take_line(&after));
    bool has_cursor = take_comma(&line) && text_take_digits(&line) >= 0 && span_at(line, 0) == ':';
    bool is_psq =
        !next.length || read_stone(next, &stone) || (has_cursor && !move_words_in_line(next));
    return is_psq ? rest.data : NULL;
}

const Format psq_format = {SIGN_TEXT, recognise, .read = read_psq};
