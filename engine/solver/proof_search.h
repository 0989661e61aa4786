/* Depth-first proof-number search (Nagai's df-pn), guided by the network. It goes on until the
 * question is settled or the limiter stops, and a second call takes up where the first left off. */
#pragma once

#include "engine/solver/prover.h"

/* Whether the side to move wins. */
Proof prove_win(Prover *prover, int left);

/* Whether it wins with this legal move, be it of the mode or not. */
Proof prove_move(Prover *prover, Point move, int left);

/* Whether its opponent wins, whatever it plays. */
Proof prove_loss(Prover *prover, int left);

/* Whether its opponent wins after this legal move. A win against a pass is tried first, if one is
 * known. The proof and `left` count from after the move. */
Proof prove_refutation(Prover *prover, Point move, int left);
