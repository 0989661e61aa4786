/* Wins by continuous fours (VCF). A win that it reports is a proof, in every mode. */
#pragma once

#include "engine/board/line.h"
#include "engine/tactics/limiter.h"

typedef enum {
    VCF_QUICK,    /* only fours that build on the one before, within a few nodes: for the leaves */
    VCF_CHAINED,  /* the same with bare fours too, and many more nodes */
    VCF_COMPLETE, /* every sequence of fours, until the limiter stops it */
} VcfMode;

typedef struct {
    Board *board;
    Limiter *limiter;
    uint64_t *failures; /* hashes of positions without a win: the owner's memory, zeroed */
    uint64_t failure_mask;
    int most_plies; /* longer wins are not looked for; 0 for no limit */

    /* After a win: its moves for both sides, down to the five. */
    Point line[MAX_CELLS + 2];
    /* After a win: if `zone_is_exact`, one more defending stone outside `zone` cannot stop it. */
    PointSet zone;
    bool zone_is_exact;

    VcfMode mode;
    int nodes_left;
    uint64_t salt;       /* keeps apart the failures of unlike searches */
    bool uses_quick_vcf; /* VCF_QUICK asks quick_vcf.h first, which is faster */
    bool wants_line;
} Vcf;

/* The plies in which the side to move makes five by fours, or 0 if no way was found. */
int vcf_find(Vcf *vcf, VcfMode mode);

/* The same for VCF_QUICK, without the line and the zone. */
int vcf_quick_plies(Vcf *vcf);

/* Makes the last winning call's `line` whole; vcf_find() leaves out the closing moves. */
void vcf_complete_line(Vcf *vcf, int plies);
