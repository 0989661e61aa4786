#include "tools/training/positions.h"

#include "engine/board/referee.h"
#include "engine/eval/weights.h"
#include "engine/search/defences.h"

enum { HELD_OUT_ONE_IN = 20 };

static bool make_lesson(Board *board, const Record *record, Lesson *lesson) {
    const RecordMove *move = &record->moves[board->ply];
    Meter meter = meter_start(NULL, INFINITY, 0);
    uint64_t failure = 0;
    Vcf vcf = {.board = board, .meter = &meter, .failures = &failure};
    /* The search never evaluates or orders these. */
    if (!move->best || board_has(board, opponent_of(board->to_play), THREAT_FIVE) ||
        vcf_find(&vcf, VCF_QUICK))
        return false;
    *lesson = (Lesson){
        .record = record,
        .board = board,
        .held_out = record->number % HELD_OUT_ONE_IN == 0,
        .result = record->status == STATUS_DRAW
                      ? 0.5F
                      : (float)(record->status == status_won_by(board->to_play)),
    };
    /* The best move of a lost position only delays the end. */
    if (move->score < -SCORE_EVAL_LIMIT) return true;
    PointSet moves = referee_legal_moves(board);
    if (!defences_narrow(&vcf, merit_lane(board), &moves)) set_intersect(&moves, &board->near);
    if (set_has(&moves, move->best)) lesson->moves = moves;
    return true;
}

static bool walk_game(const Record *record, void (*visit)(void *, const Lesson *), void *context) {
    Board board;
    board_setup(&board, &(Position){.size = record->size, .rule = record->rule});
    for (int i = 0; i < min_int(record->move_count, RECORD_TRAINING_PLIES); i++) {
        if (!board_is_empty(&board, record->moves[i].played)) return false;
        Lesson lesson;
        if (make_lesson(&board, record, &lesson)) visit(context, &lesson);
        board_make(&board, record->moves[i].played);
    }
    return true;
}

bool positions_walk(const char *path, void (*visit)(void *context, const Lesson *lesson),
                    void *context) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    bool readable = true;
    ssize_t length = 0;
    /* A last line without its end belongs to a run that is still going, or was cut short. */
    for (int number = 1;
         readable && (length = getline(&line, &capacity, file)) > 0 && line[length - 1] == '\n';
         number++) {
        Record record;
        readable = record_parse((Span){line, (size_t)length}, &record) &&
                   walk_game(&record, visit, context);
        if (!readable) fprintf(stderr, "%s: line %d is not a self-play game\n", path, number);
    }
    free(line);
    fclose(file);
    return readable;
}
