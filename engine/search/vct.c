#include "engine/search/vct.h"

#include <math.h>
#include <stddef.h>

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/eval/weights.h"
#include "engine/search/defences.h"
#include "engine/search/order.h"

enum { ENDLESS = 1 << 30, WAYS = 4, FIRST_DISPROOF = 2 };

typedef struct {
    uint32_t proof, disproof;
} Numbers;

typedef struct {
    Numbers numbers;
    int16_t move, plies;
} Child;

static VctEntry won(int plies, Point move) {
    return (VctEntry){
        .proof = 0, .disproof = ENDLESS, .plies = (uint16_t)plies, .move = (uint16_t)move};
}

static VctEntry no_win(void) { return (VctEntry){.proof = ENDLESS, .disproof = 0}; }

static uint64_t key_of(const Vct *vct, uint64_t hash) {
    return hash ^ (1 + (uint64_t)vct->attacker);
}
static VctEntry *ways_of(const Vct *vct, uint64_t key) {
    return &vct->entries[(key >> 8) & vct->entry_mask & ~(uint64_t)(WAYS - 1)];
}

static const VctEntry *find(const Vct *vct, uint64_t hash) {
    uint64_t key = key_of(vct, hash);
    const VctEntry *ways = ways_of(vct, key);
    for (int i = 0; i < WAYS; i++)
        if (ways[i].key == key) return &ways[i];
    return NULL;
}

/* Proofs are kept longest, since the line is read back from them. */
static uint64_t worth(const VctEntry *entry) {
    return entry->key && !entry->proof ? (uint64_t)ENDLESS + entry->work : entry->work;
}

static VctEntry store(Vct *vct, VctEntry entry) {
    if (vct->vcf->meter->stop && entry.proof) return entry;
    entry.key = key_of(vct, vct->vcf->board->hash);
    VctEntry *ways = ways_of(vct, entry.key), *victim = ways;
    for (int i = 1; i < WAYS && victim->key != entry.key; i++)
        if (ways[i].key == entry.key || worth(&ways[i]) < worth(victim)) victim = &ways[i];
    return *victim = entry;
}

static PointSet attacking_moves(const Board *board) {
    Colour us = board->to_play, them = opponent_of(us);
    PointSet moves = board->threats.fours[us], threes = board->empty, stoppers;
    /* Facing an open three, a three of our own must also stop it. */
    if (threats_stoppers(board, them, THREAT_OPEN_FOUR, &stoppers) &&
        !threats_depend_on_fouls(board, them))
        threes = stoppers;
    SetCursor cursor = set_cursor(&threes);
    for (Point point; (point = set_next(&cursor));)
        if (board_threat(board, point, us) >= THREAT_THREE) set_add(&moves, point);
    return moves;
}

/* Finds the defender's moves. Returns the plies in which all others lose, 0 if there are no others,
 * or -1 if nothing is threatened. */
static int defending_moves(Vct *vct, PointSet *moves) {
    Board *board = vct->vcf->board;
    *moves = board->empty;
    int plies = defences_narrow(vct->vcf, true, moves);
    if (plies) return plies;
    board_make(board, PASS);
    bool threatened = vcf_find(vct->vcf, VCF_QUICK) != 0;
    board_undo(board);
    return threatened ? 0 : -1;
}

/* Settles the node at once, or lists its moves. For the defender, `entry->plies` is then how soon
 * the unlisted moves lose. */
static bool settle_or_list(Vct *vct, VctEntry *entry, PointSet *moves) {
    const Board *board = vct->vcf->board;
    bool attacking = board->to_play == vct->attacker;
    int plies = attacking ? vcf_find(vct->vcf, VCF_QUICK) : 0;
    *entry = plies ? won(plies, vct->vcf->line[0]) : no_win();
    if (plies || board_has(board, board->to_play, THREAT_FIVE) || !referee_can_move(board))
        return true;
    if (threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, moves)) plies = 2;
    else if (attacking) *moves = attacking_moves(board);
    else if ((plies = defending_moves(vct, moves)) < 0) return true;
    entry->plies = (uint16_t)plies;
    return false;
}

static int list_children(const Vct *vct, const PointSet *moves, Child *children) {
    const Board *board = vct->vcf->board;
    bool attacking = board->to_play == vct->attacker;
    MoveList list;
    order_moves(board, NULL, moves, &list);
    int count = 0, merit = 0;
    Point move = move_list_take(&list, &merit);
    for (int best_merit = merit; move; move = move_list_take(&list, &merit)) {
        /* An unnatural move starts out as harder to make work. */
        uint32_t handicap = (uint32_t)(best_merit - merit) * 4 / MERIT_PER_LOGIT;
        Numbers guess = attacking ? (Numbers){4 + handicap, FIRST_DISPROOF}
                                  : (Numbers){2, FIRST_DISPROOF + handicap};
        const VctEntry *known = find(vct, board_hash_after(board, move));
        children[count++] = (Child){known ? (Numbers){known->proof, known->disproof} : guess,
                                    (int16_t)move, (int16_t)(known ? known->plies : 0)};
    }
    return count;
}

/* The mover needs one child to go its way (`own`), and its opponent all of them (`other`). */
typedef struct {
    uint32_t own, runner_up, other;
    int best;
} Survey;

static uint32_t own_number(Numbers numbers, bool attacking) {
    return attacking ? numbers.proof : numbers.disproof;
}

static Survey survey(const Child *children, int count, bool attacking) {
    Survey result = {ENDLESS, ENDLESS, 0, 0};
    for (int i = 0; i < count; i++) {
        uint32_t own = own_number(children[i].numbers, attacking),
                 other = own_number(children[i].numbers, !attacking);
        /* Only a real refutation may reach ENDLESS. */
        result.other = other == ENDLESS || result.other == ENDLESS
                           ? ENDLESS
                           : (uint32_t)min_int((int)(result.other + other), ENDLESS - 1);
        if (own < result.own) result = (Survey){own, result.own, result.other, i};
        else if (own < result.runner_up) result.runner_up = own;
    }
    return result;
}

static VctEntry won_by(const Child *children, int count, bool attacking, int least_plies) {
    const Child *best = NULL;
    for (const Child *child = children; child < children + count; child++)
        if (!child->numbers.proof &&
            (!best || (attacking ? child->plies < best->plies : child->plies > best->plies)))
            best = child;
    if (!best) return won(least_plies, NO_POINT);
    return won(attacking ? best->plies + 1 : max_int(best->plies + 1, least_plies), best->move);
}

/* Searches until either of the node's numbers reaches its limit. */
static VctEntry explore(Vct *vct, Numbers limits) {
    Board *board = vct->vcf->board;
    Meter *meter = vct->vcf->meter;
    uint64_t nodes_before = meter->nodes;
    VctEntry entry = {.proof = 1, .disproof = 1};
    PointSet moves;
    if (meter_tick(meter)) return entry;
    if (settle_or_list(vct, &entry, &moves)) return store(vct, entry);

    Child children[MAX_CELLS];
    bool attacking = board->to_play == vct->attacker;
    int count = list_children(vct, &moves, children);
    uint32_t own_limit = own_number(limits, attacking),
             other_limit = own_number(limits, !attacking);
    Survey now = survey(children, count, attacking);
    for (; now.own < own_limit && now.other < other_limit && !meter->stop;
         now = survey(children, count, attacking)) {
        Child *child = &children[now.best];
        /* Going a little past the runner-up saves switching back and forth between the two. */
        uint32_t own =
            (uint32_t)min_int((int)own_limit, (int)(now.runner_up + now.runner_up / 4 + 1));
        uint32_t other = other_limit - now.other + own_number(child->numbers, !attacking);
        board_make(board, child->move);
        VctEntry result = explore(vct, attacking ? (Numbers){own, other} : (Numbers){other, own});
        board_undo(board);
        *child = (Child){{result.proof, result.disproof}, child->move, (int16_t)result.plies};
    }
    entry.proof = attacking ? now.own : now.other;
    entry.disproof = attacking ? now.other : now.own;
    if (!entry.proof) entry = won_by(children, count, attacking, entry.plies);
    entry.work = (uint32_t)fmin((double)(meter->nodes - nodes_before), ENDLESS);
    return store(vct, entry);
}

static VctEntry solve_here(Vct *vct) {
    const VctEntry *known = find(vct, vct->vcf->board->hash);
    if (known && (!known->proof || !known->disproof)) return *known;
    VctEntry entry;
    do entry = explore(vct, (Numbers){ENDLESS, ENDLESS});
    while (entry.proof && entry.disproof && !vct->vcf->meter->stop);
    return entry;
}

int vct_find(Vct *vct) {
    vct->attacker = vct->vcf->board->to_play;
    VctEntry entry = solve_here(vct);
    return entry.proof ? 0 : entry.plies;
}

int vct_line(Vct *vct, Point *line) {
    Board *board = vct->vcf->board;
    int length = 0;
    for (Status status = STATUS_ONGOING; status == STATUS_ONGOING;) {
        VctEntry entry = solve_here(vct);
        if (entry.proof) break;
        line[length] = entry.move ? entry.move : threats_last_stand(board);
        status = referee_play(board, line[length++]).status;
    }
    for (int i = 0; i < length; i++) board_undo(board);
    return length;
}
