/* Which kernels run the network. All give the same bits. */
#pragma once

#include "engine/nnue/nnue.h"

typedef enum {
    EVAL_NETWORK,
    EVAL_NETWORK_PORTABLE,
    EVAL_NETWORK_SECOND_FASTEST, /* or the fastest kernels, where there are no others */
} EvalKind;

static inline const Kernels *eval_kernels(EvalKind kind) {
    if (kind == EVAL_NETWORK_SECOND_FASTEST && kernels_available(1)) return kernels_available(1);
    return kind == EVAL_NETWORK_PORTABLE ? &portable_kernels : fastest_kernels();
}
