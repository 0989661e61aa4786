/* Quick VCF: a cheap look for a win by fours. A full board would work out both sides' patterns for
 * every move; this moves stones on the line keys alone, and gives no line and no zone. */
#pragma once

#include "engine/board/line.h"
#include "engine/tactics/limiter.h"

typedef struct {
    Board *board; /* comes back as it was */
    Limiter *limiter;
    uint64_t *failures; /* as Vcf's */
    uint64_t failure_mask;
    Threat weakest; /* of the fours worth playing */
    int nodes_left;
} QuickVcfTask;

/* The plies to the five, or 0. Neither side has a five to make. It tries the fours that VCF_QUICK
 * would. */
int quick_vcf_find(const QuickVcfTask *task);

/* Elsewhere its wins are only hopes: it knows neither double threes nor caro's distant blocks. */
static inline bool quick_vcf_is_exact(Rule rule) {
    return rule == RULE_FREESTYLE || rule == RULE_STANDARD;
}
