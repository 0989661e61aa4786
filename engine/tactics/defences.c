#include "engine/tactics/defences.h"

#include "engine/board/threats.h"

int defences_narrow(Vcf *vcf, bool by_fours, PointSet *moves) {
    Board *board = vcf->board;
    Colour us = board->to_play, them = opponent_of(us);
    if (!defences_can_narrow(board)) return 0;
    PointSet defences;
    if (threats_stoppers(board, them, THREAT_OPEN_FOUR, &defences)) {
        if (threats_depend_on_fouls(board, them)) return 0;
        set_unite(&defences, &board->threats.fours[us]);
        set_intersect(moves, &defences);
        return 4;
    }
    if (!by_fours || set_is_empty(&board->threats.fours[them])) return 0;
    board_make(board, PASS);
    int plies = vcf_find(vcf, VCF_QUICK);
    board_undo(board);
    if (!plies || !vcf->zone_is_exact) return 0;
    set_intersect(moves, &vcf->zone);
    return plies + 1;
}

int defences_or_blocks(Vcf *vcf, bool by_fours, PointSet *moves) {
    PointSet blocks;
    if (!threats_stoppers(vcf->board, opponent_of(vcf->board->to_play), THREAT_FIVE, &blocks))
        return defences_narrow(vcf, by_fours, moves);
    set_intersect(moves, &blocks);
    return 2;
}
