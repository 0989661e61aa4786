#include "tools/training/samples.h"

#include "tools/training/lesson.h"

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

static int add_moves(Buffer *terms, const Board *board, PointSet moves, Point best) {
    if (!set_has(&moves, best)) return 0;
    set_remove(&moves, best);
    add_move_terms(terms, board, best);
    int count = 1;
    SetCursor cursor = set_cursor(&moves);
    for (Point move; (move = set_next(&cursor)); count++) add_move_terms(terms, board, move);
    return count;
}

/* The samples from `first` on are one game's. */
static void count_choices(SampleSet *set, size_t first) {
    int choices = 0;
    for (size_t i = sample_count(set); i-- > first;) {
        choices += !score_is_decisive(sample_at(set, i)->score);
        sample_at(set, i)->choices_left = choices;
    }
}

static void add_game(void *sets, const Record *record) {
    SampleSet *set = ((SampleSet **)sets)[record_is_held_out(record)];
    Status status = record->header.status;
    Position empty = record_empty_board(record);
    Board board;
    MainLine line;
    board_setup(&board, &empty);
    record_main_line(record, &line);
    size_t first = sample_count(set);
    for (int i = 0; i < min_int(line.count, RECORD_TRAINING_PLIES); i++) {
        PointSet moves;
        board_make(&board, line.steps[i]->move);
        if (!lesson_at(&board, line.steps[i], &moves)) continue;
        Sample sample = {
            .first_term = set->terms.length / sizeof(uint16_t),
            .score = line.steps[i]->score,
            .result =
                status == STATUS_DRAW ? 0.5F : (float)(status == status_won_by(board.to_play)),
            .stones = board.ply,
        };
        sample.value_terms = add_value_terms(&set->terms, &board);
        sample.move_count = add_moves(&set->terms, &board, moves, line.steps[i]->best);
        buffer_append(&set->samples, &sample, sizeof sample);
    }
    if (set->samples.failed || set->terms.failed) abort();
    count_choices(set, first);
}

bool samples_load(const char *path, SampleSet *training, SampleSet *held_out) {
    return record_walk_file(path, add_game, (SampleSet *[]){training, held_out});
}
