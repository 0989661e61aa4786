/* A position's moves in the order in which the proof search takes them up, each with the network's
 * guess at its proof numbers. Private to engine/solver/. */
#pragma once

#include "engine/solver/prover.h"
#include "engine/tactics/move_picker.h"

/* Proof numbers as the side to move sees them: it needs one move to go its way, and its opponent
 * needs all of them. */
typedef struct {
    int32_t own, other;
} Odds;

typedef struct {
    Point move; /* NO_POINT past the last */
    Odds odds;
} AgendaItem;

typedef struct {
    AgendaItem next;
    int taken;
    int least_plies; /* within which a defender's moves that are not on it lose */

    Nnue *nnue;
    bool attacks;
    Score value; /* for the side to move */
    int best_policy;
    MovePicker picker;
    /* These wait until the list has been refuted, and a pass goes before them. */
    PointSet others;
    bool has_others, is_at_others;
} Agenda;

/* For a position that prover_settle_statically() leaves unknown. `favourite` goes first, and may be
 * NO_POINT. False if the defender is safe without a move. */
bool agenda_open(Agenda *agenda, Prover *prover, int left, Point favourite);

/* Returns `next`, and brings up the one after it. The board is as it was opened with. */
AgendaItem agenda_take(Agenda *agenda, const Board *board);

/* The other side's number for all the moves that are not yet taken. */
int32_t agenda_rest(const Agenda *agenda);
