/* A review as RFC 4180 rows, one for each move. */
#include <inttypes.h>

#include "api/names.h"
#include "api/reports/reason_text.h"
#include "api/reports/report.h"
#include "api/text/text.h"

#define HEADER                                                                                     \
    "file,game,black,white,ply,player,move,judgement,loss,black_win_rate,best,best_mate,pv,"       \
    "accuracy,result,date,event,comment,cost,black_chances,checked,reason,reason_text,refutation," \
    "warnings\r\n"

/* With the comma after it. A spreadsheet would run a cell that begins with one of these signs. */
static void write_text(Buffer *out, Span text) {
    bool looks_like_a_formula = text.length && strchr("=+-@\t\r\n", text.data[0]);
    bool needs_quotes = looks_like_a_formula;
    for (size_t i = 0; i < text.length; i++) needs_quotes |= !!strchr("\",;\t\r\n", text.data[i]);
    if (needs_quotes) buffer_append_text(out, looks_like_a_formula ? "\"'" : "\"");
    for (size_t i = 0; i < text.length; i++)
        buffer_append(out, text.data[i] == '"' ? "\"\"" : text.data + i, 1 + (text.data[i] == '"'));
    buffer_append_text(out, needs_quotes ? "\"," : ",");
}

static void write_place(Buffer *out, const Place *place) {
    write_text(out, span_of(place->file ? place->file : ""));
    buffer_printf(out, "%" PRId64 ",", place->game_number ? place->game_number : place->index + 1);
}

/* Takes the place of the last cell's comma. */
static void end_row(Buffer *out) {
    out->length -= !out->failed;
    buffer_append_text(out, "\r\n");
}

static void write_line(Buffer *out, const SearchLine *line, int size) {
    for (int i = 0; i < line->length; i++)
        buffer_printf(out, "%s%s", i ? " " : "", point_name(line->moves[i], size).text);
    buffer_append_text(out, ",");
}

static void write_verdict(Buffer *out, const Game *game, int index, const Verdict *verdict) {
    int size = game->start.size, mate = score_mate(verdict->best.score);
    buffer_printf(out, "%d,%s,%s,%s,%.4f,%.4f,%s,", index + 1, colour_names[verdict->player],
                  point_name(game->moves[index], size).text, judgement_names[verdict->judgement],
                  verdict->loss, verdict_black_win_rate(verdict),
                  verdict->best.length ? point_name(verdict->best.moves[0], size).text : "");
    if (mate) buffer_printf(out, "%d", mate);
    buffer_append_text(out, ",");
    write_line(out, &verdict->best, size);
}

static void write_lesson(Buffer *out, const Game *game, int index, const Verdict *verdict) {
    Buffer text = {0};
    buffer_printf(out, "%.4f,%.4f,%s,%s,", verdict->cost, verdict_black_chances(verdict),
                  verdict->is_unchecked ? "false" : "true",
                  verdict->reason.kind == BLAME_NONE ? "" : blame_names[verdict->reason.kind]);
    reason_describe(&text, verdict, game->moves[index], game->start.size);
    write_text(out, buffer_span(&text));
    write_line(out, &verdict->refutation, game->start.size);
    buffer_free(&text);
}

/* Appends the comments of a node, and of those after it that have no move. */
static void append_comments(const Tree *tree, NodeId node, Buffer *out) {
    Buffer text = {0};
    tree_append_text(tree, node, "GC", &text);
    for (NodeId end = tree_next_move(tree, node); node != end; node = tree_first_child(tree, node))
        tree_append_text(tree, node, "C", &text);
    Span comments = text_trim(buffer_span(&text));
    if (out->length && comments.length) buffer_append_text(out, "\n");
    text_append_printable(out, comments, true);
    buffer_free(&text);
}

static void write_rows(Buffer *out, const Place *place, const ReviewedGame *review) {
    const Facts *facts = review->facts;
    Buffer text = {0};
    NodeId node = TREE_ROOT;
    append_comments(review->tree, node, &text);
    for (int i = 0; i < review->game->move_count; i++) {
        const Verdict *verdict = &review->answer->verdicts[i];
        write_place(out, place);
        write_text(out, buffer_span(&facts->texts[FACT_BLACK]));
        write_text(out, buffer_span(&facts->texts[FACT_WHITE]));
        write_verdict(out, review->game, i, verdict);
        buffer_printf(out, "%d,", review->answer->accuracy[verdict->player]);
        for (Fact fact = FACT_RESULT; fact < FACT_COUNT; fact++)
            write_text(out, buffer_span(&facts->texts[fact]));
        node = tree_next_move(review->tree, node);
        if (node != NO_NODE && tree_node(review->tree, node)->move != review->game->moves[i])
            node = NO_NODE;
        append_comments(review->tree, node, &text);
        write_text(out, buffer_span(&text));
        text.length = 0;
        write_lesson(out, review->game, i, verdict);
        if (i == 0) warnings_join(review->warnings, &text);
        write_text(out, buffer_span(&text));
        text.length = 0;
        end_row(out);
    }
    out->failed |= text.failed;
    buffer_free(&text);
}

static void write_failure(Buffer *out, const Place *place, Span id, const Problem *problem) {
    (void)id;
    write_place(out, place);
    buffer_append_text(out, ",,,,,error,,,,,,,,,,,,,,,,,");
    write_text(out, span_of(problem->detail));
    end_row(out);
}

const Report csv_report = {"csv", "text/csv; charset=utf-8", HEADER, write_rows,
                           .write_failure = write_failure};
