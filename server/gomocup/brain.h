/* The player behind the Gomocup protocol: its game, its settings and its choice of move. */
#pragma once

#include "engine/analysis/opening.h"
#include "engine/engine.h"

/* The INFO values, as last sent. */
typedef struct {
    double timeout_turn, timeout_match, time_left, time_increment;
    double max_memory, max_depth, max_node, thread_num, rule, level, clear_hash;
    double hash_size, show_detail, nbestsym; /* Yixin-Board's */
} BrainInfo;

#define NO_TIME_LIMIT 2147483647.0
enum { MAX_TABLE_BYTES = 256 << 20 };

typedef struct {
    Position position;          /* its size is 0 before START */
    Point recent[RECENT_MOVES]; /* as in MoveQuestion */
    BrainInfo info;
    bool one_ply; /* play FS05's move instead of searching */
    bool speaks_yixin;
    uint64_t seed;
    Host host;
    Engine *engine; /* it plays one game; the caller owns it */
} Brain;

void brain_init(Brain *brain, Engine *engine, Host host);

void brain_play(Brain *brain, Point move);

/* Sets the position's rule from INFO. Returns NULL, or why that rule cannot be played. */
const char *brain_apply_rule(Brain *brain);

/* A question about the brain's position, under the limits that INFO has set. */
MoveQuestion brain_question(const Brain *brain);

/* Answers a question that was asked at `asked`. Returns NULL, or why there is no move. */
const char *brain_move(Brain *brain, MoveQuestion question, double asked, MoveAnswer *answer);

/* Takes the turn that follows `turns`, and makes the result the position. Returns likewise. */
const char *brain_opening_turn(Brain *brain, ProtocolKind kind, const Action *turns, int count,
                               double asked, Action *action);
