/* A review as an annotated SGF game, with the better lines as variations. */
#include "api/names.h"
#include "api/reports/report.h"
#include "api/text/text.h"
#include "api/version.h"

#define ROOT "(;FF[4]GM[4]CA[UTF-8]AP[gomokud:" GOMOKUD_VERSION "]"

enum { LEAST_PLIES_OF_A_FINE_WIN = 5 };

static void write_text(Buffer *out, const char *property, Span text) {
    if (!text.length) return;
    buffer_printf(out, "%s[", property);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == ']' || text.data[i] == '\\') buffer_append_text(out, "\\");
        buffer_append(out, text.data + i, 1);
    }
    buffer_append_text(out, "]");
}

/* Writes `text` and empties it. */
static void flush_text(Buffer *out, const char *property, Buffer *text) {
    write_text(out, property, buffer_span(text));
    out->failed |= text->failed;
    buffer_free(text);
}

static void write_point(Buffer *out, Point point) {
    if (point == PASS) buffer_append_text(out, "[]");
    else buffer_printf(out, "[%c%c]", 'a' + point_x(point), 'a' + point_y(point));
}

static void write_move(Buffer *out, Colour player, Point move) {
    buffer_append_text(out, player == BLACK ? ";B" : ";W");
    write_point(out, move);
}

/* Other formats' results, as SGF spells them. */
static Span standard_result(Span result) {
    static const char *const spellings[][2] = {
        {"1-0", "B+"},
        {"0-1", "W+"},
        {"1/2-1/2", "0"},
        {"0.5-0.5", "0"},
        {"\u00bd-\u00bd", "0"},
        {"\u5148\u624b\u80dc", "B+"},
        {"\u540e\u624b\u80dc", "W+"},
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (text_is(result, spellings[i][0])) return span_of(spellings[i][1]);
    return result;
}

static void write_source(Buffer *out, const Place *place) {
    Buffer text = {0};
    if (!place->is_alone) place_describe(&text, place);
    flush_text(out, "SO", &text);
}

static void write_root(Buffer *out, const Place *place, const ReviewedGame *review) {
    static const char *const properties[FACT_COUNT] = {"PB", "PW", "RE", "DT", "EV"};
    const Position *start = &review->game->start;
    buffer_printf(out, ROOT "SZ[%d]RU[%s]", start->size, rule_names[start->rule]);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Span text = buffer_span(&review->notes->facts[fact]);
        write_text(out, properties[fact], fact == FACT_RESULT ? standard_result(text) : text);
    }
    write_source(out, place);
    Buffer warnings = {0};
    warnings_join(review->warnings, &warnings);
    flush_text(out, "GC", &warnings);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (!set_is_empty(&start->stones[colour])) buffer_printf(out, "A%c", "BW"[colour]);
        SetCursor cursor = set_cursor(&start->stones[colour]);
        for (Point stone; (stone = set_next(&cursor));) write_point(out, stone);
    }
    if (start->to_play == WHITE || position_count(start, BLACK) || position_count(start, WHITE))
        buffer_printf(out, "PL[%c]", "BW"[start->to_play]);
}

static const char *mark_of(const ReviewAnswer *answer, int index) {
    const Verdict *verdict = &answer->verdicts[index];
    if (verdict->judgement == JUDGED_INACCURACY) return "DO[]";
    if (verdict_finds_fault(verdict))
        return verdict->judgement == JUDGED_MISTAKE ? "BM[1]" : "BM[2]";
    bool is_fine = verdict->judgement == JUDGED_BEST &&
                   score_mate(verdict->best.score) >= LEAST_PLIES_OF_A_FINE_WIN;
    for (int i = 0; i < answer->puzzle_count && is_fine; i++)
        if (answer->puzzles[i].ply == index + 1 &&
            answer->puzzles[i].uniqueness == UNIQUENESS_UNIQUE)
            return "TE[1]";
    return "";
}

static void describe_verdict(Buffer *text, const Verdict *verdict, int size) {
    buffer_printf(text, "%sBlack's win rate: %.1f%%. Judgement: %s.", text->length ? "\n\n" : "",
                  100 * verdict_black_win_rate(verdict), judgement_names[verdict->judgement]);
    if (verdict_finds_fault(verdict))
        buffer_printf(text, " It loses %.0f%%; %s was better.", 100 * verdict->loss,
                      point_name(verdict->best.moves[0], size).text);
}

static void write_variation(Buffer *out, const Verdict *verdict) {
    int mate = score_mate(verdict->best.score);
    double rate = score_win_rate(verdict->best.score);
    buffer_append_text(out, "\n(");
    for (int i = 0; i < verdict->best.length; i++) {
        write_move(out, i % 2 ? opponent_of(verdict->player) : verdict->player,
                   verdict->best.moves[i]);
        if (i == 0 && mate > 0) buffer_printf(out, "C[This wins within %d plies.]", mate);
        else if (i == 0)
            buffer_printf(out, "C[Black's win rate: %.1f%%.]",
                          100 * (verdict->player == BLACK ? rate : 1 - rate));
    }
    buffer_append_text(out, ")");
}

/* The game is the first branch at each fork, so the variations come last, latest first. */
static void write_game(Buffer *out, const Place *place, const ReviewedGame *review) {
    const Game *game = review->game;
    const ReviewAnswer *answer = review->answer;
    Span comments = buffer_span(&review->notes->comments);
    Buffer text = {0};
    write_root(out, place, review);
    notes_take_comments(&comments, 0, &text);
    buffer_printf(&text, "%sAccuracy: Black %d, White %d.", text.length ? "\n\n" : "",
                  answer->accuracy[BLACK], answer->accuracy[WHITE]);
    flush_text(out, "C", &text);
    for (int i = 0; i < game->move_count; i++) {
        const Verdict *verdict = &answer->verdicts[i];
        buffer_append_text(out, verdict_finds_fault(verdict) ? "\n(" : "\n");
        write_move(out, verdict->player, game->moves[i]);
        buffer_append_text(out, mark_of(answer, i));
        notes_take_comments(&comments, i + 1, &text);
        describe_verdict(&text, verdict, game->start.size);
        flush_text(out, "C", &text);
    }
    for (int i = game->move_count - 1; i >= 0; i--) {
        if (!verdict_finds_fault(&answer->verdicts[i])) continue;
        buffer_append_text(out, ")");
        write_variation(out, &answer->verdicts[i]);
    }
    buffer_append_text(out, ")\n");
}

/* An empty game keeps the others' numbers. */
static void write_failure(Buffer *out, const Place *place, Span id, const Problem *problem) {
    (void)id;
    buffer_append_text(out, ROOT);
    write_source(out, place);
    write_text(out, "GN", span_of("error"));
    write_text(out, "C", span_of(problem->detail));
    buffer_append_text(out, ")\n");
}

const Report sgf_report = {"sgf", "application/x-go-sgf", NULL, write_game, write_failure};
