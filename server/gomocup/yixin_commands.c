/* What Yixin-Board adds to the protocol for setting up and analysing a position. */
#include "engine/board/renju.h"
#include "server/cpu_limit.h"
#include "server/gomocup/commands.h"

/* Stones in the order of play show their colours, whoever is said to own them. */
static void on_set_up(Protocol *protocol) {
    const Block *block = &protocol->block;
    Position *position = &protocol->brain.position;
    sort_stones(protocol);
    PointSet own = protocol->own, enemy = protocol->enemy;
    bool is_ordered = is_in_order_of_play(block);
    bool own_is_black = is_ordered ? block->owners[0] == OWN : set_count(&own) >= set_count(&enemy);
    position->stones[BLACK] = own_is_black ? own : enemy;
    position->stones[WHITE] = own_is_black ? enemy : own;
    position->to_play = set_count(&own) == set_count(&enemy) ? BLACK : WHITE;
    protocol->colours_are_guessed = !is_ordered;
}

static void on_show_forbidden(Protocol *protocol) {
    Board board;
    brain_apply_rule(&protocol->brain);
    board_setup(&board, &protocol->brain.position);
    buffer_printf(&protocol->out, "FORBID ");
    SetCursor cursor = set_cursor(&board.empty);
    for (Point point; (point = set_next(&cursor));)
        if (renju_foul(&board, point))
            buffer_printf(&protocol->out, "%02d%02d", point_x(point), point_y(point));
    buffer_printf(&protocol->out, ".\n");
}

static void on_show_limits(Protocol *protocol) {
    buffer_printf(&protocol->out, "MESSAGE INFO MAX_THREAD_NUM %d\nMESSAGE INFO MAX_HASH_SIZE %d\n",
                  cores_available(), __builtin_ctz(MAX_TABLE_BYTES >> 10));
}

static void on_best_moves(Protocol *protocol) {
    MoveQuestion question = brain_question(&protocol->brain);
    question.lines = clamp_int(protocol->number, 1, MAX_LINES);
    question.distinct = protocol->brain.info.nbestsym > 0;
    play_move(protocol, question);
}

static MoveQuestion balancing_question(const Protocol *protocol, int stones) {
    MoveQuestion question = brain_question(&protocol->brain);
    question.balances = true;
    question.level = 0;
    question.limits.nodes = (question.limits.nodes + stones - 1) / stones;
    return question;
}

static void on_balance(Protocol *protocol) { play_move(protocol, balancing_question(protocol, 1)); }

/* The second stone, which is the other side's, evens out what the first could not. */
static void on_balance_two(Protocol *protocol) {
    MoveQuestion question = balancing_question(protocol, 2);
    double budget = move_time_plan(&question, NULL).budget;
    question.limits.has_time = isfinite(budget);
    question.limits.time_ms = budget / 2;
    MoveAnswer answer;
    if (!choose_move(protocol, question, &answer)) return;
    Point first = answer.move;
    bool has_second = answer.outcome_after.status == STATUS_ONGOING &&
                      choose_move(protocol, balancing_question(protocol, 2), &answer);
    buffer_printf(&protocol->out, "%d,%d", point_x(first), point_y(first));
    if (has_second)
        buffer_printf(&protocol->out, " %d,%d", point_x(answer.move), point_y(answer.move));
    buffer_printf(&protocol->out, "\n");
}

static void on_search_defences(Protocol *protocol) {
    MoveQuestion question = brain_question(&protocol->brain);
    question.rates_moves = true;
    play_move(protocol, question);
}

static void on_block(Protocol *protocol) {
    for (int i = 0; i < protocol->block.count; i++)
        set_add(&protocol->blocked, protocol->block.points[i]);
}

static void on_unblock(Protocol *protocol) {
    for (int i = 0; i < protocol->block.count; i++)
        set_remove(&protocol->blocked, protocol->block.points[i]);
}

static void on_unblock_all(Protocol *protocol) { protocol->blocked = (PointSet){0}; }
static void on_clear_table(Protocol *protocol) { engine_new_game(protocol->brain.engine); }

static void on_show_table(Protocol *protocol) {
    TableUse use = engine_table_use(protocol->brain.engine);
    buffer_printf(&protocol->out, "MESSAGE the hash table has %zu KiB, and is %.2f full\n",
                  use.bytes >> 10, use.fill);
}

const Command yixin_commands[] = {
    {"YXBOARD", on_set_up, NEEDS_A_GAME, FOLLOWED_BY_STONES},
    {"YXSHOWFORBID", on_show_forbidden, .flags = NEEDS_A_GAME},
    {"YXSHOWINFO", .run = on_show_limits},
    {"YXNBEST", on_best_moves, .flags = NEEDS_A_GAME | SEARCHES},
    {"YXBALANCEONE", on_balance, .flags = NEEDS_A_GAME | SEARCHES},
    {"YXBALANCETWO", on_balance_two, .flags = NEEDS_A_GAME | SEARCHES},
    {"YXSEARCHDEFEND", on_search_defences, .flags = NEEDS_A_GAME | SEARCHES},
    {"YXBLOCK", on_block, NEEDS_A_GAME, FOLLOWED_BY_POINTS},
    {"YXBLOCKUNDO", on_unblock, NEEDS_A_GAME, FOLLOWED_BY_POINTS},
    {"YXBLOCKRESET", .run = on_unblock_all},
    {"YXHASHCLEAR", .run = on_clear_table},
    {"YXSHOWHASHUSAGE", .run = on_show_table},

    /* These are not supported, but their sequels must not be taken for commands. */
    {"YXBLOCKPATH", .sequel = FOLLOWED_BY_IGNORED},
    {"YXBLOCKPATHUNDO", .sequel = FOLLOWED_BY_IGNORED},
    {"YXQUERYDATABASEALL", .sequel = FOLLOWED_BY_IGNORED},
    {"YXQUERYDATABASEALLT", .sequel = FOLLOWED_BY_IGNORED},
    {"YXQUERYDATABASEONE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXQUERYDATABASETEXT", .sequel = FOLLOWED_BY_IGNORED},
    {"YXDELETEDATABASEALL", .sequel = FOLLOWED_BY_IGNORED},
    {"YXDELETEDATABASEONE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXSETBESTMOVEDATABASE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXCLEARBESTMOVEDATABASE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXEDITLABELDATABASE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXEDITTVDDATABASE", .sequel = FOLLOWED_BY_IGNORED},
    {"YXEDITTEXTDATABASE", .sequel = FOLLOWED_BY_QUOTED},
    {"YXSETDATABASE", .sequel = FOLLOWED_BY_A_LINE},
    {"YXDBTOPOS", .sequel = FOLLOWED_BY_A_LINE},
    {"YXDBTOTXT", .sequel = FOLLOWED_BY_A_LINE},
    {"YXDBTOTXTALL", .sequel = FOLLOWED_BY_A_LINE},
    {"YXLIBTODB", .sequel = FOLLOWED_BY_A_LINE},
    {"YXDBMERGE", .sequel = FOLLOWED_BY_A_LINE},
    {"YXDBSPLIT", .sequel = FOLLOWED_BY_A_LINE},
    {"YXTXTTODB", .sequel = FOLLOWED_BY_A_LINE},
    {"YXHASHDUMP", .sequel = FOLLOWED_BY_A_LINE},
    {"YXHASHLOAD", .sequel = FOLLOWED_BY_A_LINE},
    {0},
};
