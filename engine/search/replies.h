/* What a search learns about moves that the network's policy misjudges. It learns only from
 * surprises, where a later move cut off after the first had failed. */
#pragma once

#include "engine/board/board.h"
#include "engine/search/tuning.h"

enum { REPLY_HINTS = 5 };

/* Both are by the mover. It starts zeroed. */
typedef struct {
    int16_t to[2][POINT_COUNT][2];  /* the two likeliest replies to each move */
    int16_t merits[2][POINT_COUNT]; /* of each point, whatever was played before */
} Replies;

typedef struct {
    Point move; /* may be NO_POINT, or occupied by now */
    int merit;
} Hint;

static inline int16_t *replies_here(Replies *replies, const Board *board) {
    return replies->to[board->to_play][board_recent_move(board, 1)];
}

static inline void replies_learn_surprise(Replies *replies, const Tuning *tuning,
                                          const Board *board, Point best, const Point *failed,
                                          int failed_count) {
    enum { RISE = 8, FALL = 16 }; /* each covers one part in so many of the way to the limit */
    int16_t *pair = replies_here(replies, board), *merits = replies->merits[board->to_play];
    if (pair[0] != best) pair[1] = pair[0];
    pair[0] = (int16_t)best;
    int limit = min_int(tuning->surprise_merit, INT16_MAX);
    merits[best] = (int16_t)(merits[best] + (limit - merits[best]) / RISE);
    for (const Point *move = failed; move < failed + failed_count; move++)
        merits[*move] = (int16_t)(merits[*move] - (limit + merits[*move]) / FALL);
}

static inline void replies_learn_failure(Replies *replies, const Board *board, Point move) {
    int16_t *pair = replies_here(replies, board);
    if (pair[0] != move) return;
    pair[0] = pair[1];
    pair[1] = (int16_t)move;
}

/* Exchanges of threats often come between a move and its reply, so the replies to the opponent's
 * earlier moves count too. So does taking the point with which it would answer our last one. */
static inline void replies_hint(const Replies *replies, const Tuning *tuning, const Board *board,
                                Hint hints[REPLY_HINTS]) {
    const int16_t(*ours)[2] = replies->to[board->to_play];
    const int16_t(*theirs)[2] = replies->to[opponent_of(board->to_play)];
    hints[0] = (Hint){ours[board_recent_move(board, 1)][0], tuning->counter_merit};
    hints[1] = (Hint){ours[board_recent_move(board, 1)][1], tuning->second_reply_merit};
    hints[2] = (Hint){ours[board_recent_move(board, 3)][0], tuning->late_reply_merit};
    hints[3] = (Hint){ours[board_recent_move(board, 5)][0], tuning->late_reply_merit / 2};
    hints[4] = (Hint){theirs[board_recent_move(board, 2)][0], tuning->forestall_merit};
}
