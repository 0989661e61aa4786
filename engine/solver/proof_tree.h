/* Writes a proven win out as a tree that can be followed without an engine. */
#pragma once

#include "engine/solver/prover.h"

/* The least tree of a win: its first move. */
static inline void proof_tree_plant(Proof proof, ProofTree *tree) {
    tree->nodes[0] = (ProofNode){
        .move = (int16_t)proof.move, .plies = (int16_t)proof.plies, .is_cut = proof.plies > 1};
    tree->count = 1;
}

/* The side to move wins by `proof`. The tree grows level by level, so what is cut, when it is full
 * or the limiter stops, is the ends of its longest branches. */
void proof_tree_build(Prover *prover, Proof proof, ProofTree *tree);
