/* The static evaluation: the network, or the pattern weights that the levels keep. */
#pragma once

#include "engine/eval/inference.h"
#include "engine/eval/patterns.h"

typedef enum {
    EVAL_NETWORK,
    EVAL_NETWORK_PORTABLE,
    EVAL_PATTERNS,
    EVAL_NETWORK_SECOND_FASTEST, /* or the fastest kernels, where there are no others */
} EvalKind;

typedef struct {
    EvalKind kind;
    const Kernels *kernels;
    union {
        Inference inference;
        PatternState patterns;
    };
} Evaluator;

static inline const Kernels *eval_kernels(EvalKind kind) {
    if (kind == EVAL_NETWORK_SECOND_FASTEST && kernels_available(1)) return kernels_available(1);
    return kind == EVAL_NETWORK_PORTABLE ? &portable_kernels : fastest_kernels();
}

/* The board has no moves to undo. */
static inline void eval_start(Evaluator *evaluator, const Board *board, EvalKind kind,
                              const Network *network) {
    evaluator->kind = kind;
    evaluator->kernels = eval_kernels(kind);
    if (kind == EVAL_PATTERNS) patterns_reset(&evaluator->patterns, board);
    else inference_reset(&evaluator->inference, board, network, evaluator->kernels);
}

/* Kept for programs that reach it through the public headers. */
static inline void eval_reset(Evaluator *evaluator, const Board *board, EvalKind kind) {
    eval_start(evaluator, board, kind, &builtin_network);
}

static inline Score eval_position(Evaluator *evaluator, const Board *board) {
    return evaluator->kind == EVAL_PATTERNS ? patterns_score(&evaluator->patterns, board)
                                            : inference_score(&evaluator->inference, board);
}

/* The pattern weights take every position for an ordinary one. */
static inline Appraisal eval_appraise(Evaluator *evaluator, const Board *board, Look look) {
    return evaluator->kind == EVAL_PATTERNS
               ? (Appraisal){.score = patterns_score(&evaluator->patterns, board)}
               : inference_appraise(&evaluator->inference, board, look);
}
