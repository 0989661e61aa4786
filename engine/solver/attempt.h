/* The solver's steps, each on a ration of nodes. A step that runs out can be repeated, and takes up
 * where it left off. Private to engine/. */
#pragma once

#include "engine/solver/prover.h"

/* Whether the side to move wins; with `move`, unless that is NO_POINT. */
Proof attempt_win(Prover *prover, Point move, int left, uint64_t nodes);

/* Whether its opponent wins after this legal move, which does not end the game. */
Proof attempt_refutation(Prover *prover, Point move, int left, uint64_t nodes);

/* Closes in on the shortest win from both ends: it raises `ruled_out`, up to `left`, and shortens
 * `best` if that is a win or a short one turns up. `move` is as above. */
void attempt_shorter(Prover *prover, Point move, int left, uint64_t nodes, Proof *best,
                     int *ruled_out);

/* Writes the win's line, even after a limit. False if too much of the proof has been lost. */
bool attempt_line(Prover *prover, Proof win, Solution *solution);
