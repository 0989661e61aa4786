#include "tools/train/games/tree.h"

#include "engine/analysis/resources.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"

enum { LEAST_DEPTH = 4 * ONE_PLY };

typedef struct {
    Record *record;
    Noted *noted;
    TtView table;
    Board *board;
} Walk;

static bool is_new(Walk *walk, uint64_t hash, int version) {
    uint64_t key = hash ^ (uint64_t)version << 32, *slot = &walk->noted->keys[hash % NOTED_SLOTS];
    bool fresh = *slot != key;
    *slot = key;
    return fresh;
}

static void add_children(Walk *walk, int branch) {
    Board *board = walk->board;
    GameHeader *header = &walk->record->header;
    Colour us = board->to_play;
    if (branch > MAX_BRANCH || board_has(board, us, THREAT_FIVE)) return;
    PointSet moves = board->near;
    set_intersect(&moves, &board->empty);
    threats_stoppers(board, opponent_of(us), THREAT_FIVE, &moves);
    SetCursor cursor = set_cursor(&moves);
    for (Point move; header->step_count + MAX_CELLS < MAX_STEPS && (move = set_next(&cursor));) {
        /* The position after a four is never in the table, but the one after its block may be. */
        Threat threat = board_threat(board, move, us);
        bool is_four = threat >= THREAT_FOUR && threat < THREAT_OPEN_FOUR;
        uint64_t hash = board_hash_after(board, move);
        TtEntry entry = tt_view_probe(&walk->table, hash, 0);
        if ((!is_four && entry.depth < LEAST_DEPTH) || !board_allows(board, move, us) ||
            !is_new(walk, hash, is_four ? board->ply - branch : entry.depth))
            continue;
        uint32_t before = header->step_count;
        record_add(walk->record, move, branch);
        if (!is_four) record_label(walk->record, entry);
        board_make(board, move);
        add_children(walk, branch + 1);
        board_undo(board);
        if (is_four && header->step_count == before + 1) header->step_count = before;
    }
}

void tree_record(Record *record, Noted *noted, Engine *engine, const Position *position,
                 Board *board) {
    add_children(
        &(Walk){record, noted,
                resources_view(engine, &(Occasion){.client = 0}, &engine->shared, position), board},
        1);
}
