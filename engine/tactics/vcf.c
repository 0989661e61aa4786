#include "engine/tactics/vcf.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/tactics/quick_vcf.h"

enum { QUICK_NODES = 60, CHAINED_NODES = 1500 };

static int attack(Vcf *vcf, int ply, Point previous);

static bool shares_line(Point a, Point b) {
    int dx = point_x(a) - point_x(b), dy = point_y(a) - point_y(b);
    dx = max_int(dx, -dx);
    dy = max_int(dy, -dy);
    return max_int(dx, dy) <= 4 && (dx == 0 || dy == 0 || dx == dy);
}

static int after_block(Vcf *vcf, int ply, Point four, Point block) {
    vcf->line[ply] = block;
    board_make(vcf->board, block);
    int plies = attack(vcf, ply + 1, four);
    board_undo(vcf->board);
    if (!plies) return 0;
    set_add(&vcf->zone, block);
    return plies + 1;
}

/* Caro's fours can be stopped in two ways, and both must lose. The line follows the longer. */
static __attribute__((noinline)) int after_each_block(Vcf *vcf, int ply, Point four,
                                                      const PointSet *blocks) {
    Point longest_line[MAX_CELLS + 2];
    int longest = 0;
    SetCursor cursor = set_cursor(blocks);
    for (Point block; (block = set_next(&cursor));) {
        int plies = after_block(vcf, ply, four, block);
        if (!plies) return 0;
        if (plies <= longest) continue;
        longest = plies;
        memcpy(longest_line, &vcf->line[ply], (size_t)plies * sizeof(Point));
    }
    memcpy(&vcf->line[ply], longest_line, (size_t)longest * sizeof(Point));
    return longest;
}

/* The defender is to move, facing a four and with no five of its own. */
static int defend(Vcf *vcf, int ply, Point four) {
    Board *board = vcf->board;
    Colour defender = board->to_play, attacker = opponent_of(defender);
    assert(!board_has(board, defender, THREAT_FIVE));
    if (rule_is_caro(board->rule)) {
        PointSet blocks;
        if (!threats_stoppers(board, attacker, THREAT_FIVE, &blocks)) return 0;
        if (!set_is_empty(&blocks)) return after_each_block(vcf, ply, four, &blocks);
    } else if (board->threats.count[attacker][THREAT_FIVE] == 1) {
        Point block = threats_find(board, attacker, THREAT_FIVE);
        if (board_allows(board, block, defender)) return after_block(vcf, ply, four, block);
    }
    if (!referee_can_move(board)) return 0;
    vcf->zone_is_exact = false;
    return 2;
}

static int play_four(Vcf *vcf, int ply, Point four) {
    Board *board = vcf->board;
    Colour attacker = board->to_play;
    if (!board_allows(board, four, attacker) || vcf->nodes_left <= 0 || limiter_tick(vcf->limiter))
        return 0;
    vcf->nodes_left -= vcf->mode != VCF_COMPLETE;
    vcf->line[ply] = four;
    board_make(board, four);
    int plies = defend(vcf, ply + 1, four);
    board_undo(board);
    if (!plies) return 0;
    set_add(&vcf->zone, four);
    if (board_restricts(board, attacker) && renju_is_suspect(board, four))
        vcf->zone_is_exact = false;
    return plies + 1;
}

/* The defender's block made a four, so only a four that also stops it keeps the attack going. */
static int answer_counter_four(Vcf *vcf, int ply) {
    Board *board = vcf->board;
    PointSet blocks;
    threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks);
    set_intersect(&blocks, &board->threats.fours[board->to_play]);
    SetCursor cursor = set_cursor(&blocks);
    for (Point block; (block = set_next(&cursor));) {
        int plies = play_four(vcf, ply, block);
        if (plies) return plies;
    }
    return 0;
}

static int win_by_open_four(Vcf *vcf, int ply) {
    Board *board = vcf->board;
    Point open_four = threats_find(board, board->to_play, THREAT_OPEN_FOUR);
    if (!open_four) return 0;
    /* On the last few points, Black may be left with only forbidden ones, which is a draw. */
    if (board->rule == RULE_RENJU && board->empty_count < 16) return play_four(vcf, ply, open_four);
    PointSet stoppers;
    threats_stoppers(board, board->to_play, THREAT_OPEN_FOUR, &stoppers);
    set_unite(&vcf->zone, &stoppers);
    if (threats_depend_on_fouls(board, board->to_play)) vcf->zone_is_exact = false;
    vcf->line[ply] = open_four;
    return 3;
}

static Threat weakest_four(const Vcf *vcf) {
    /* In renju a bare white four can win, by aiming at a forbidden point. */
    bool bare_fours =
        vcf->mode != VCF_QUICK || board_restricts(vcf->board, opponent_of(vcf->board->to_play));
    return bare_fours ? THREAT_FOUR : THREAT_FOUR_PLUS;
}

/* Returns false if the quick search's word is final. */
static bool needs_board(const Vcf *vcf, int ply, int *plies) {
    if (ply > 0 || !vcf->uses_quick_vcf || vcf->mode != VCF_QUICK) return true;
    *plies = quick_vcf_find(&(QuickVcfTask){vcf->board, vcf->limiter, vcf->failures,
                                            vcf->failure_mask, weakest_four(vcf), QUICK_NODES});
    bool is_too_long = vcf->most_plies && *plies > vcf->most_plies;
    return *plies && (vcf->wants_line || is_too_long || !quick_vcf_is_exact(vcf->board->rule));
}

/* Tries the fours that follow on from the one before, or else the others. */
static int try_fours(Vcf *vcf, int ply, Point previous, bool following) {
    Board *board = vcf->board;
    Colour attacker = board->to_play;
    for (Threat kind = THREAT_FOUR_THREE, weakest = weakest_four(vcf); kind >= weakest; kind--) {
        if (!board_has(board, attacker, kind)) continue;
        SetCursor cursor = set_cursor(&board->threats.fours[attacker]);
        for (Point four; (four = set_next(&cursor));) {
            if (board_threat(board, four, attacker) != kind) continue;
            bool follows = !previous || kind == THREAT_FOUR_THREE || shares_line(four, previous);
            int plies = follows == following ? play_four(vcf, ply, four) : 0;
            if (plies) return plies;
        }
    }
    return 0;
}

static int attack_freely(Vcf *vcf, int ply, Point previous) {
    int plies = win_by_open_four(vcf, ply);
    if (plies) return plies;
    uint64_t key = vcf->board->hash ^ vcf->salt;
    uint64_t *failure = &vcf->failures[(key >> 8) & vcf->failure_mask];
    if (*failure == key) return 0;
    if (needs_board(vcf, ply, &plies)) plies = try_fours(vcf, ply, previous, true);
    if (!plies && vcf->mode == VCF_COMPLETE) plies = try_fours(vcf, ply, previous, false);
    if (!plies && !vcf->limiter->stop && (vcf->nodes_left > 0 || ply == 0)) *failure = key;
    return plies;
}

static int attack(Vcf *vcf, int ply, Point previous) {
    Board *board = vcf->board;
    Colour defender = opponent_of(board->to_play);
    if (vcf->most_plies && ply + 3 > vcf->most_plies) return 0;
    int plies = board_has(board, defender, THREAT_FIVE) ? answer_counter_four(vcf, ply)
                                                        : attack_freely(vcf, ply, previous);
    /* A stone on one of these would give the defender a four at this stage of the attack. */
    if (plies) set_unite(&vcf->zone, &board->threats.fours[defender]);
    return plies;
}

static int find(Vcf *vcf, VcfMode mode, bool wants_line) {
    Board *board = vcf->board;
    if (set_is_empty(&board->threats.fours[board->to_play])) return 0;
    vcf->mode = mode;
    vcf->wants_line = wants_line;
    vcf->nodes_left = mode == VCF_QUICK     ? QUICK_NODES
                      : mode == VCF_CHAINED ? CHAINED_NODES
                                            : INT_MAX;
    vcf->salt = mode + (vcf->most_plies ? random_mix(board->hash + (uint64_t)vcf->most_plies) : 0);
    set_clear(&vcf->zone);
    vcf->line[0] = threats_find(board, board->to_play, THREAT_FIVE);
    vcf->zone_is_exact = !rule_is_caro(board->rule) && !vcf->line[0];
    return vcf->line[0] ? 1 : attack(vcf, 0, NO_POINT);
}

int vcf_find(Vcf *vcf, VcfMode mode) { return find(vcf, mode, true); }
int vcf_quick_plies(Vcf *vcf) { return find(vcf, VCF_QUICK, false); }

void vcf_complete_line(Vcf *vcf, int plies) {
    if (plies < 3) return;
    Board *board = vcf->board;
    Colour attacker = board->to_play;
    for (int i = 0; i < plies - 2; i++) board_make(board, vcf->line[i]);
    vcf->line[plies - 2] = threats_last_stand(board);
    board_make(board, vcf->line[plies - 2]);
    vcf->line[plies - 1] = threats_find(board, attacker, THREAT_FIVE);
    for (int i = 0; i < plies - 1; i++) board_undo(board);
}
