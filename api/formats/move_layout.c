#include "api/formats/move_layout.h"

#include "api/formats/move_tokens.h"
#include "api/text/text.h"

enum { LETTERS = 26, TELLING_STONES = 8 };

typedef struct {
    Span rest;
    int line;
    int depth;       /* of round brackets */
    bool in_comment; /* that a later line closes */
    bool brackets_pair;
    bool has_numbers, has_notes, has_tags, has_later_tags;
    bool has_wrapped_game; /* one that a result ends, after several lines */
    int move_lines, winner_lines, lists;
    int most_lists; /* between two results */
    bool leads_with_winner;
    int columns[LETTERS];
    Game joined; /* the moves since the last result */
    Problem fault;
} Survey;

static size_t count_of(Span text, char c) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) count += text.data[i] == c;
    return count;
}

static char next_brace(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] == '{' || text.data[i] == '}') return text.data[i];
    return 0;
}

static Span skip_comment(Survey *survey, Span line) {
    const char *end = memchr(line.data, '}', line.length);
    survey->in_comment = !end && (survey->in_comment || next_brace(survey->rest) == '}');
    return span_from(line, end ? (size_t)(end - line.data) + 1 : line.length);
}

static void join_moves(Survey *survey, Span names) {
    Origin origin = {NULL, survey->line, &(Problem){0}};
    for (int x = 0, y = 0; move_token_take_move(&names, MAX_SIZE, &x, &y);) {
        if (x == PASS_COLUMN) game_add_move(&survey->joined, PASS, origin);
        else if (survey->columns[x]++, x < MAX_SIZE && y >= 0 && y < MAX_SIZE)
            game_add_move(&survey->joined, point_at(x, y), origin);
    }
}

static void end_joined_game(Survey *survey) {
    if (survey->lists > 1 && !survey->fault.kind) game_check(&survey->joined, NULL, &survey->fault);
    survey->most_lists = max_int(survey->most_lists, survey->lists);
    survey->joined.move_count = survey->lists = 0;
}

static void survey_line(Survey *survey, Span line) {
    Span winner = {0};
    bool has_winner = !survey->in_comment && move_tokens_take_winner(&line, &winner);
    bool has_result = false;
    int names = 0, swap_marks = 0, numbers = 0;
    if (survey->in_comment) line = skip_comment(survey, line);
    if (!survey->brackets_pair) survey->depth = 0;
    for (MoveToken token; (token = move_token_take(&line)).kind && token.kind != TOKEN_REMARK;) {
        bool closes = token.kind == TOKEN_CLOSE ||
                      (token.kind == TOKEN_NUMBER && !survey->has_numbers && !numbers &&
                       token.text.data[token.text.length - 1] == ')');
        survey->has_notes |= token.kind == TOKEN_COMMENT || token.kind == TOKEN_OPEN;
        if (token.kind == TOKEN_COMMENT) line = skip_comment(survey, line);
        else if (token.kind == TOKEN_OPEN) survey->depth++;
        else if (survey->depth) survey->depth -= closes;
        else if (token.kind == TOKEN_OTHER) break;
        else if (token.kind == TOKEN_MOVES) names += token.number, join_moves(survey, token.text);
        else {
            numbers += token.kind == TOKEN_NUMBER;
            swap_marks += token.kind == TOKEN_SWAP;
            has_result |= token.kind == TOKEN_RESULT;
        }
    }
    /* "black h8" and "black h8 white i9" only say whose the moves are. */
    has_winner &=
        !swap_marks && (names > 1 || !(text_is(winner, "black") || text_is(winner, "white")));
    if (names && !survey->move_lines++) survey->leads_with_winner = has_winner;
    survey->winner_lines += has_winner;
    survey->has_numbers |= names && numbers;
    survey->lists += names > 1;
    survey->has_wrapped_game |= has_result && survey->lists > 1;
    if (has_result) end_joined_game(survey);
}

/* A much copied set of games, whose lines begin with the winner, letters its columns so. */
static bool columns_skip_i(const Survey *survey, RecordReader *reader) {
    const int *stones = survey->columns;
    if (stones['i' - 'a']) return false;
    int beyond = 0;
    for (int x = 'q' - 'a'; x < LETTERS; x++) beyond += stones[x];
    if (stones['p' - 'a'] && !beyond) return true;
    if (min_int(stones['h' - 'a'], stones['j' - 'a']) >= TELLING_STONES)
        warnings_add(&reader->record->warnings,
                     "No move is in column i. The columns were read as written, but the file may "
                     "skip that letter, as Go boards do.");
    return false;
}

Layout layout_survey(RecordReader *reader) {
    Span head = stream_ahead(&reader->stream, HEAD_BYTES);
    if (head.length > HEAD_BYTES) head.length = HEAD_BYTES;
    /* Under caro the fewest lines end a game. */
    Survey survey = {.rest = head, .joined.start = {.size = MAX_SIZE, .rule = RULE_CARO}};
    survey.brackets_pair = count_of(head, '(') <= count_of(head, ')');
    while (survey.rest.length) {
        Span line = text_trim(text_take_line(&survey.rest));
        survey.line++;
        for (Span name, value; move_tokens_take_tag(&line, &name, &value); survey.has_tags = true)
            survey.has_later_tags |= survey.move_lines > 0;
        survey_line(&survey, line);
    }
    end_joined_game(&survey);
    bool is_list = !survey.has_later_tags && !survey.has_numbers;
    if ((survey.leads_with_winner && is_list) || 2 * survey.winner_lines > survey.move_lines)
        return (Layout){true, true, columns_skip_i(&survey, reader)};
    /* Asking for a later game splits the lines only of a file that has no better seams. */
    bool has_seams = !is_list || survey.has_wrapped_game;
    if (reader->terms.lines_are_games || (reader->seeks_later_game && !has_seams))
        return (Layout){.lines_are_games = true};
    if (!is_list) return (Layout){0};
    /* Lines of bare names are one wrapped game, unless they cannot be. */
    if (survey.has_tags || survey.most_lists < 2) return (Layout){0};
    if (survey.fault.kind)
        warnings_add(&reader->record->warnings,
                     "Each line was read as a game, since they cannot be one. %s",
                     survey.fault.detail);
    else if (!survey.has_notes)
        warnings_add(&reader->record->warnings,
                     "The lines were read as one game, but they may be several games; for that, "
                     "use format=moves in a batch, or --lines.");
    return (Layout){.lines_are_games = survey.fault.kind != PROBLEM_NONE};
}
