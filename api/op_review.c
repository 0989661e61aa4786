#include "api/op_review.h"

#include "api/names.h"
#include "api/reply.h"
#include "api/review.h"
#include "engine/clock/stopwatch.h"

typedef struct {
    const Game *game;
    Call *call;
    const Verdict *verdicts;
} Report;

static void write_verdict(Buffer *out, const char *key, const Report *report, int index) {
    const Verdict *verdict = &report->verdicts[index];
    int size = report->game->start.size, mate = score_mate(verdict->played);
    write_open_object(out, key);
    write_integer(out, "ply", index + 1);
    write_string(out, "player", colour_names[verdict->player]);
    reply_point(out, "move", report->game->moves[index], size);
    write_string(out, "judgement", judgement_names[verdict->judgement]);
    write_number(out, "loss", verdict->loss, 4);
    write_number(out, "black_win_rate", verdict_black_win_rate(verdict), 4);
    /* As /v1/move would give it after the move: for the other side, and one ply nearer. */
    reply_mate(out, "mate", mate > 0 ? 1 - mate : mate < 0 ? -mate - 1 : 0);
    reply_point(out, "best", verdict->best.moves[0], size);
    reply_mate(out, "best_mate", score_mate(verdict->best.score));
    reply_points(out, "pv", verdict->best.moves, verdict->best.length, size);
    write_close_object(out);
}

static void report_progress(void *context, int index) {
    const Report *report = context;
    if (!report->call->progress) return;
    Buffer event = {0};
    write_open_object(&event, NULL);
    write_integer(&event, "done", report->game->move_count - index);
    write_integer(&event, "total", report->game->move_count);
    write_verdict(&event, "judged", report, index);
    call_send_progress(report->call, &event);
}

static void write_summary(Buffer *out, const Report *report) {
    int counts[2][JUDGEMENT_COUNT] = {0};
    for (int i = 0; i < report->game->move_count; i++)
        counts[report->verdicts[i].player][report->verdicts[i].judgement]++;
    write_open_object(out, "summary");
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        write_open_object(out, colour_names[colour]);
        for (int kind = 0; kind < JUDGEMENT_COUNT; kind++)
            write_integer(out, judgement_names[kind], counts[colour][kind]);
        write_close_object(out);
    }
    int ply = review_decisive_ply(report->game, report->verdicts);
    if (ply) write_integer(out, "decisive_ply", ply);
    else write_null(out, "decisive_ply");
    write_close_object(out);
}

static void write_setup(Buffer *out, const Position *start) {
    write_open_object(out, "setup");
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        reply_point_set(out, colour_names[colour], &start->stones[colour], start->size);
    write_close_object(out);
}

bool op_review(const Request *request, Call *call, Buffer *out, Problem *problem) {
    Verdict *verdicts = calloc((size_t)request->game.move_count + 1, sizeof *verdicts);
    if (!verdicts) return problem_out_of_memory(problem);
    Report report = {&request->game, call, verdicts};
    if (review_game(request, call, verdicts, report_progress, &report, problem)) {
        write_setup(out, &request->game.start);
        write_open_array(out, "moves");
        for (int i = 0; i < request->game.move_count; i++) write_verdict(out, NULL, &report, i);
        write_close_array(out);
        write_summary(out, &report);
        write_open_object(out, "time");
        write_number(out, "used_ms", now_ms() - call->arrived, 3);
        write_number(out, "queued_ms", call->queued_ms, 3);
        write_close_object(out);
    }
    free(verdicts);
    return !problem->kind;
}
