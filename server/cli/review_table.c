#include "server/cli/review_table.h"

#include "api/names.h"
#include "api/reports/reason_text.h"
#include "api/text/text.h"
#include "server/cli/players.h"

#define INDENT "             "

enum { LINE_MOVES_SHOWN = 7, LEAST_PUZZLE_PLIES_SHOWN = 5 };

/* Rounded as the JSON reply rounds it, so that the two agree. */
static double percent(double rate) { return 100 * (round(rate * 1e4) / 1e4); }

static void write_line(Buffer *out, const SearchLine *line, int size) {
    for (int i = 0; i < min_int(line->length, LINE_MOVES_SHOWN); i++)
        buffer_printf(out, " %s", point_name(line->moves[i], size).text);
    int mate = score_mate(line->score);
    if (mate > 0) buffer_printf(out, " (wins within %d plies)", mate);
    buffer_append_text(out, "\n");
}

static void write_reason(Buffer *out, const Verdict *verdict, Point move, int size) {
    if (verdict->reason.kind == BLAME_NONE) return;
    buffer_append_text(out, INDENT);
    reason_describe(out, verdict, move, size);
    buffer_append_text(out, verdict->is_unchecked ? " (Not checked.)\n" : "\n");
    if (!verdict->refutation.length) return;
    buffer_append_text(out, INDENT "Punished by");
    write_line(out, &verdict->refutation, size);
}

static void write_move(Buffer *out, const Game *game, int index, const Verdict *verdict) {
    int size = game->start.size;
    const char *judgement = judgement_names[verdict->judgement];
    buffer_printf(out, "%4d  %-5s  %-4s  %5.1f%%  ", index + 1, colour_names[verdict->player],
                  point_name(game->moves[index], size).text,
                  percent(verdict_black_chances(verdict)));
    if (!verdict_finds_fault(verdict)) {
        buffer_printf(out, "%s\n", judgement);
        return;
    }
    buffer_printf(out, "%-12s  %4.0f%% ", judgement, -percent(verdict->cost));
    write_line(out, &verdict->best, size);
    write_reason(out, verdict, game->moves[index], size);
}

static void write_board(Buffer *out, const Game *game) {
    const Position *position = &game->position;
    Point last = game->move_count ? game->moves[game->move_count - 1] : NO_POINT;
    for (int y = 0; y < position->size; y++) {
        buffer_printf(out, "%4d ", position->size - y);
        for (int x = 0; x <= position->size; x++) {
            Point point = point_at(x, y);
            if (x < position->size || point - 1 == last)
                buffer_printf(out, "%c", point == last ? '(' : point - 1 == last ? ')' : ' ');
            buffer_printf(out, "%c",
                          x < position->size ? ".XO"[position_stone(position, point)] : '\n');
        }
    }
    buffer_append_text(out, "     ");
    for (int x = 0; x < position->size; x++) buffer_printf(out, " %c", 'a' + x);
    buffer_append_text(out, "\n\n");
}

static void write_summary(Buffer *out, const ReviewAnswer *answer, const Facts *facts,
                          bool is_alone) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        buffer_printf(out, "%s (%c):", colour_names[colour], "XO"[colour]);
        const char *separator = " ";
        for (int kind = 0; kind < JUDGEMENT_COUNT; kind++) {
            if (!answer->counts[colour][kind]) continue;
            buffer_printf(out, "%s%d %s", separator, answer->counts[colour][kind],
                          judgement_names[kind]);
            separator = ", ";
        }
        buffer_printf(out, "%saccuracy %d", separator, answer->accuracy[colour]);
        if (!is_alone) {
            buffer_append_text(out, "; ");
            players_write_name(
                out, buffer_span(&facts->texts[colour == BLACK ? FACT_BLACK : FACT_WHITE]), colour);
        }
        buffer_append_text(out, "\n");
    }
    if (answer->decisive_ply) buffer_printf(out, "Decided at ply %d.\n", answer->decisive_ply);
    if (answer->turning_ply)
        buffer_printf(out, "The loser's costliest fault was at ply %d.\n", answer->turning_ply);
}

static void write_puzzles(Buffer *out, const ReviewAnswer *answer, int size) {
    for (int i = 0; i < answer->puzzle_count; i++) {
        const Puzzle *puzzle = &answer->puzzles[i];
        const Verdict *verdict = &answer->verdicts[puzzle->ply - 1];
        int mate = score_mate(verdict->best.score);
        if (mate < LEAST_PUZZLE_PLIES_SHOWN) continue;
        buffer_printf(out, "Puzzle at ply %d: %s wins within %d plies with %s%s%s.\n", puzzle->ply,
                      colour_names[verdict->player], mate,
                      point_name(verdict->best.moves[0], size).text,
                      puzzle->uniqueness == UNIQUENESS_UNIQUE ? " alone" : "",
                      puzzle->was_played ? "" : " (not played)");
    }
}

static void write_heading(Buffer *out, const Place *place, const ReviewedGame *review) {
    const Game *game = review->game;
    if (!place->is_alone) {
        buffer_append_text(out, "== ");
        place_describe(out, place);
        buffer_append_text(out, "\n");
        for (const char *warning = NULL; (warning = warnings_next(review->warnings, warning));)
            buffer_printf(out, "%s\n", warning);
    }
    buffer_printf(out, "%s %dx%d, %s\n", rule_names[game->start.rule], game->start.size,
                  game->start.size, status_names[game->outcome.status]);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Span text = buffer_span(&review->facts->texts[fact]);
        if (text.length)
            buffer_printf(out, "%s: %.*s\n", fact_names[fact], (int)text.length, text.data);
    }
}

static void write_game(Buffer *out, const Place *place, const ReviewedGame *review) {
    const Game *game = review->game;
    const ReviewAnswer *answer = review->answer;
    write_heading(out, place, review);
    buffer_append_text(out, "\n                  Black's\n ply  side   move chances  judgement     "
                            " cost  better line\n");
    for (int i = 0; i < game->move_count; i++) write_move(out, game, i, &answer->verdicts[i]);
    buffer_append_text(out, "\n");
    write_board(out, game);
    write_summary(out, answer, review->facts, place->is_alone);
    write_puzzles(out, answer, game->start.size);
    if (!place->is_alone) buffer_append_text(out, "\n");
}

/* A table is for reading, even if it goes through a pipe or a file first. */
static void write_table(Buffer *out, const Place *place, const ReviewedGame *review) {
    Buffer table = {0};
    write_game(&table, place, review);
    text_append_shown(out, buffer_span(&table));
    out->failed |= table.failed;
    buffer_free(&table);
}

const Report table_report = {"table", .write_review = write_table};
