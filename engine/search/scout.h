/* A cheap look for a win by fours. A full board would work out both sides' patterns for every move;
 * the scout moves stones on the line keys alone, and gives no line and no zone. */
#pragma once

#include "engine/board/board.h"
#include "engine/search/meter.h"

typedef struct {
    Board *board; /* comes back as it was */
    Meter *meter;
    uint64_t *failures; /* as Vcf's */
    uint64_t failure_mask;
    Threat weakest; /* of the fours worth playing */
    int nodes_left;
} ScoutTask;

/* The plies to the five, or 0. Neither side has a five to make. It tries the fours that VCF_QUICK
 * would. */
int scout_find(const ScoutTask *task);

/* Elsewhere its wins are only hopes: it knows neither double threes nor caro's distant blocks. */
static inline bool scout_is_exact(Rule rule) {
    return rule == RULE_FREESTYLE || rule == RULE_STANDARD;
}
