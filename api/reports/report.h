/* The forms in which results are handed back. All but JSON are only for reviews. */
#pragma once

#include "api/formats/reader.h"
#include "engine/analysis/review.h"

/* Which of a run's requests a result is for. */
typedef struct {
    int64_t index, line;
    int64_t game_number; /* in its file; 0 if it came from none */
    const char *file;    /* printable; NULL if it has no name */
    bool is_alone;       /* so it needs no label */
} Place;

typedef struct {
    const Game *game;
    Tree *tree; /* of the file that the game came from, if any. A report may add to it */
    const Facts *facts;
    const Warnings *warnings;
    const ReviewAnswer *answer;
} ReviewedGame;

typedef struct {
    const char *name, *media_type;
    const char *header; /* comes before the first result; may be NULL */
    /* NULL for JSON, which each operation writes for itself. */
    void (*write_review)(Buffer *out, const Place *place, const ReviewedGame *review);
    /* `id` is the request's, as JSON. */
    void (*write_failure)(Buffer *out, const Place *place, Span id, const Problem *problem);
    bool keeps_variations;
} Report;

/* What the report needs of a game file. `report` may be NULL. */
static inline FileUse report_file_use(const Report *report) {
    return report && report->keeps_variations ? USE_ALL : USE_MAIN_LINE;
}

extern const Report json_report, sgf_report, csv_report;

/* Opens the object of a result's line, with the fields that say which request it is for. */
void json_report_open_line(Buffer *out, const Place *place);

/* "games/a.sgf, game 3" */
void place_describe(Buffer *out, const Place *place);

/* Whether the review has a better line to show for the move. */
bool verdict_finds_fault(const Verdict *verdict);
