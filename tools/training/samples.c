#include "tools/training/samples.h"

#include "engine/board/referee.h"
#include "engine/search/defences.h"
#include "tools/training/record.h"

enum { HELD_OUT_ONE_IN = 20 };

static uint16_t index_of(const int16_t *weight) {
    return (uint16_t)(((const char *)weight - (const char *)fitted_weights) /
                      (ptrdiff_t)sizeof *weight);
}

static int add_value_terms(Buffer *terms, const Board *board) {
    int count = 1;
    uint16_t situation[2] = {
        index_of(&weights_of(board, board->to_play)->situation[situation_of(board)]), 1};
    buffer_append(terms, situation, sizeof situation);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        uint16_t times[PATTERN_COUNT] = {0};
        SetCursor cursor = set_cursor(&board->empty);
        for (Point point; (point = set_next(&cursor));)
            times[board_pattern(board, point, colour)]++;
        int lane = (colour == board->to_play ? LANE_OWN : LANE_ENEMY) + value_lane(board);
        for (int pattern = 1; pattern < PATTERN_COUNT; pattern++) {
            if (!times[pattern]) continue;
            uint16_t term[2] = {index_of(&weights_of(board, colour)->pattern[pattern].value[lane]),
                                times[pattern]};
            buffer_append(terms, term, sizeof term);
            count++;
        }
    }
    return count;
}

static void add_move_terms(Buffer *terms, const Board *board, Point move) {
    Colour us = board->to_play, them = opponent_of(us);
    const ColourWeights *own = weights_of(board, us), *enemy = weights_of(board, them);
    bool attacks = board_threat(board, move, us) >= THREAT_THREE;
    uint16_t indices[TERMS_PER_MOVE] = {
        index_of(&own->pattern[board_pattern(board, move, us)].merit[LANE_OWN + merit_lane(board)]),
        index_of(&enemy->pattern[board_pattern(board, move, them)]
                      .merit[LANE_ENEMY + merit_lane(board)]),
        index_of(&own->nearness[0][attacks][nearness_of(move, board_recent_move(board, 1))]),
        index_of(&own->nearness[1][attacks][nearness_of(move, board_recent_move(board, 2))]),
    };
    buffer_append(terms, indices, sizeof indices);
}

static int add_moves(Buffer *terms, Vcf *vcf, Point best) {
    const Board *board = vcf->board;
    PointSet moves = referee_legal_moves(board);
    if (!defences_narrow(vcf, merit_lane(board), &moves)) set_intersect(&moves, &board->near);
    if (!set_has(&moves, best)) return 0;
    set_remove(&moves, best);
    add_move_terms(terms, board, best);
    int count = 1;
    SetCursor cursor = set_cursor(&moves);
    for (Point move; (move = set_next(&cursor)); count++) add_move_terms(terms, board, move);
    return count;
}

static void add_position(SampleSet *set, Board *board, const Record *record) {
    const RecordMove *move = &record->moves[board->ply];
    Meter meter = meter_start(NULL, INFINITY, 0);
    uint64_t failure = 0;
    Vcf vcf = {.board = board, .meter = &meter, .failures = &failure};
    /* The search never evaluates or orders these. */
    if (!move->best || board_has(board, opponent_of(board->to_play), THREAT_FIVE) ||
        vcf_find(&vcf, VCF_QUICK))
        return;
    Sample sample = {
        .first_term = set->terms.length / sizeof(uint16_t),
        .score = move->score,

        .result = record->status == STATUS_DRAW
                      ? 0.5F
                      : (float)(record->status == status_won_by(board->to_play)),
        .stones = board->ply,
        .plies_left = record->move_count - board->ply,
    };
    sample.value_terms = add_value_terms(&set->terms, board);
    /* The best move of a lost position only delays the end. */
    if (move->score >= -SCORE_EVAL_LIMIT)
        sample.move_count = add_moves(&set->terms, &vcf, move->best);
    buffer_append(&set->samples, &sample, sizeof sample);
}

static bool add_game(SampleSet *set, const Record *record) {
    Board board;
    board_setup(&board, &(Position){.size = record->size, .rule = record->rule});
    for (int i = 0; i < min_int(record->move_count, RECORD_TRAINING_PLIES); i++) {
        if (!board_is_empty(&board, record->moves[i].played)) return false;
        add_position(set, &board, record);
        board_make(&board, record->moves[i].played);
    }
    if (set->samples.failed || set->terms.failed) abort();
    return true;
}

bool samples_load(const char *path, SampleSet *training, SampleSet *held_out) {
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
                   add_game(record.number % HELD_OUT_ONE_IN ? training : held_out, &record);
        if (!readable) fprintf(stderr, "%s: line %d is not a self-play game\n", path, number);
    }
    free(line);
    fclose(file);
    return readable;
}
