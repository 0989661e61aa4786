/* The commands of Gomocup's own protocol, but for its opening. */
#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"
#include "api/version.h"
#include "server/gomocup/commands.h"

static void start(Protocol *protocol, bool readable, int width, int height, bool forgets) {
    if (!readable || width != height || width < MIN_SIZE || width > MAX_SIZE) {
        buffer_printf(&protocol->out, "ERROR the board must be square, from %d to %d\n", MIN_SIZE,
                      MAX_SIZE);
        return;
    }
    if (forgets || width != protocol->brain.position.size) {
        engine_new_game(protocol->brain.engine);
        protocol->blocked = (PointSet){0};
    }
    protocol->brain.position = (Position){.size = width};
    protocol->colours_are_guessed = false;
    buffer_printf(&protocol->out, "OK\n");
}

static void on_start(Protocol *protocol) {
    Span height_text = protocol->argument, width_text = text_take_word(&height_text);
    int width = 0, height = 0;
    bool readable = read_numbers(width_text, &width, 1);
    bool has_height = readable && read_numbers(height_text, &height, 1);
    /* Only Yixin-Board gives two numbers. It sends a START before nearly every search. */
    protocol->brain.speaks_yixin |= has_height;
    start(protocol, readable && (has_height || !height_text.length), width,
          has_height ? height : width, !protocol->brain.speaks_yixin);
}

static void on_rectstart(Protocol *protocol) {
    int sides[2] = {0};
    bool readable = read_numbers(protocol->argument, sides, 2);
    start(protocol, readable, sides[0], sides[1], true);
}

static void on_restart(Protocol *protocol) {
    start(protocol, true, protocol->brain.position.size, protocol->brain.position.size, true);
}

static void on_begin(Protocol *protocol) { play_move(protocol, brain_question(&protocol->brain)); }

static void on_turn(Protocol *protocol) {
    int numbers[2];
    Position *position = &protocol->brain.position;
    Point point = read_point(protocol, protocol->argument, numbers, 2);
    if (!point || position_stone(position, point)) {
        buffer_printf(&protocol->out, "ERROR \"%s\" is not an empty point on the board\n",
                      text_excerpt(protocol->argument).text);
        return;
    }
    if (protocol->colours_are_guessed) {
        set_add(&protocol->enemy, point);
        set_up_own_turn(protocol);
    } else {
        brain_play(&protocol->brain, point);
    }
    on_begin(protocol);
}

static void on_board(Protocol *protocol) {
    sort_stones(protocol);
    set_up_own_turn(protocol);
    on_begin(protocol);
}

static void on_takeback(Protocol *protocol) {
    int numbers[2];
    Position *position = &protocol->brain.position;
    Point point = read_point(protocol, protocol->argument, numbers, 2);
    if (!point || !position_stone(position, point)) {
        buffer_printf(&protocol->out, "ERROR there is no stone at \"%s\"\n",
                      text_excerpt(protocol->argument).text);
        return;
    }
    set_remove(&position->stones[BLACK], point);
    set_remove(&position->stones[WHITE], point);
    position->to_play = opponent_of(position->to_play);
    protocol->colours_are_guessed = false;
    buffer_printf(&protocol->out, "OK\n");
}

static void on_info(Protocol *protocol) {
    static const char *const keys[] = {
        "timeout_turn", "timeout_match", "time_left",   "time_increment", "max_memory",
        "max_depth",    "max_node",      "thread_num",  "rule",           "level",
        "clear_hash",   "hash_size",     "show_detail", "nbestsym",       NULL};
    BrainInfo *info = &protocol->brain.info;
    double *values[] = {&info->timeout_turn,   &info->timeout_match, &info->time_left,
                        &info->time_increment, &info->max_memory,    &info->max_depth,
                        &info->max_node,       &info->thread_num,    &info->rule,
                        &info->level,          &info->clear_hash,    &info->hash_size,
                        &info->show_detail,    &info->nbestsym};
    Span value = protocol->argument, key = text_take_word(&value);
    if (text_is(key, "engine")) protocol->brain.one_ply = text_is(value, "fs05");
    int index = name_index(keys, key);
    double number = 0;
    if (index < 0) return;
    if (text_to_number(value, &number) && isfinite(number)) *values[index] = number;
    else
        snprintf(protocol->held_error, sizeof protocol->held_error,
                 "INFO %s needs a number, not \"%s\"", keys[index], text_excerpt(value).text);
}

static void on_about(Protocol *protocol) {
    buffer_printf(&protocol->out, "name=\"gomokud\", version=\"" GOMOKUD_VERSION "\"\n");
}

/* It matters only during a search. Match runners send it too, so it tells nothing of the dialect.
 */
static void on_stop(Protocol *protocol) { (void)protocol; }

const Command gomocup_commands[] = {
    {"START", .run = on_start},
    {"RECTSTART", .run = on_rectstart},
    {"RESTART", on_restart, .flags = NEEDS_A_GAME},
    {"TAKEBACK", on_takeback, .flags = NEEDS_A_GAME},
    {"BEGIN", on_begin, .flags = NEEDS_A_GAME | SEARCHES},
    {"TURN", on_turn, .flags = NEEDS_A_GAME | SEARCHES},
    {"BOARD", on_board, NEEDS_A_GAME | SEARCHES, FOLLOWED_BY_STONES},
    {"INFO", .run = on_info},
    {"ABOUT", .run = on_about},
    {"YXSTOP", .run = on_stop},
    {0},
};
