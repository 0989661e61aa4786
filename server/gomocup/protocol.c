#include "server/gomocup/protocol.h"

#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"
#include "api/version.h"
#include "engine/board/renju.h"
#include "engine/clock/stopwatch.h"
#include "server/gomocup/swap2.h"

/* Exactly `count` numbers with commas between. */
static bool read_numbers(Span text, int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 0 && span_at(text, 0) != ',') return false;
        text = text_skip_spaces(span_from(text, i > 0));
        if ((numbers[i] = text_take_digits(&text)) < 0) return false;
        text = text_skip_spaces(text);
    }
    return text.length == 0;
}

/* NO_POINT unless the line has `count` numbers and the first two are on the board. */
static Point read_point(const Protocol *protocol, Span text, int *numbers, int count) {
    int size = protocol->brain.position.size;
    bool valid = read_numbers(text, numbers, count) && numbers[0] < size && numbers[1] < size;
    return valid ? point_at(numbers[0], numbers[1]) : NO_POINT;
}

static bool report_held_error(Protocol *protocol) {
    if (!protocol->held_error[0]) return false;
    buffer_printf(&protocol->out, "ERROR %s\n", protocol->held_error);
    protocol->held_error[0] = '\0';
    return true;
}

static void play(Protocol *protocol) {
    if (report_held_error(protocol)) return;
    SearchLine best;
    const char *error =
        brain_answer(&protocol->brain, brain_question(&protocol->brain), protocol->asked, &best);
    if (error) {
        buffer_printf(&protocol->out, "ERROR %s\n", error);
        return;
    }
    Point move = best.moves[0];
    position_play(&protocol->brain.position, move);
    buffer_printf(&protocol->out, "%d,%d\n", point_x(move), point_y(move));
}

static void start(Protocol *protocol, bool readable, int width, int height) {
    if (!readable || width != height || width < MIN_SIZE || width > MAX_SIZE) {
        buffer_printf(&protocol->out, "ERROR the board must be square, from %d to %d\n", MIN_SIZE,
                      MAX_SIZE);
        return;
    }
    brain_new_game(&protocol->brain, width);
    buffer_printf(&protocol->out, "OK\n");
}

static void on_start(Protocol *protocol, Span argument) {
    int size = 0;
    bool readable = read_numbers(argument, &size, 1);
    start(protocol, readable, size, size);
}

static void on_rectstart(Protocol *protocol, Span argument) {
    int sides[2] = {0};
    bool readable = read_numbers(argument, sides, 2);
    start(protocol, readable, sides[0], sides[1]);
}

static void on_restart(Protocol *protocol) {
    start(protocol, true, protocol->brain.position.size, protocol->brain.position.size);
}

static void on_turn(Protocol *protocol, Span argument) {
    int numbers[2];
    Position *position = &protocol->brain.position;
    Point point = read_point(protocol, argument, numbers, 2);
    if (!point || position_stone(position, point)) {
        buffer_printf(&protocol->out, "ERROR \"%s\" is not an empty point on the board\n",
                      text_excerpt(argument).text);
        return;
    }
    position_play(position, point);
    play(protocol);
}

static void on_takeback(Protocol *protocol, Span argument) {
    int numbers[2];
    Position *position = &protocol->brain.position;
    Point point = read_point(protocol, argument, numbers, 2);
    if (!point || !position_stone(position, point)) {
        buffer_printf(&protocol->out, "ERROR there is no stone at \"%s\"\n",
                      text_excerpt(argument).text);
        return;
    }
    set_remove(&position->stones[BLACK], point);
    set_remove(&position->stones[WHITE], point);
    position->to_play = opponent_of(position->to_play);
    buffer_printf(&protocol->out, "OK\n");
}

static void on_info(Protocol *protocol, Span argument) {
    static const char *const keys[] = {
        "timeout_turn", "timeout_match", "time_left", "time_increment", "max_memory", "max_depth",
        "max_node",     "thread_num",    "rule",      "level",          "clear_hash", NULL};
    BrainInfo *info = &protocol->brain.info;
    double *values[] = {&info->timeout_turn,   &info->timeout_match, &info->time_left,
                        &info->time_increment, &info->max_memory,    &info->max_depth,
                        &info->max_node,       &info->thread_num,    &info->rule,
                        &info->level,          &info->clear_hash};
    Span key = text_take_word(&argument);
    if (text_is(key, "engine")) protocol->brain.one_ply = text_is(argument, "fs05");
    int index = name_index(keys, key);
    double number = 0;
    if (index < 0) return;
    if (text_to_number(argument, &number) && isfinite(number)) *values[index] = number;
    else
        snprintf(protocol->held_error, sizeof protocol->held_error,
                 "INFO %s needs a number, not \"%s\"", keys[index], text_excerpt(argument).text);
}

static void open_block(Protocol *protocol, BlockKind kind) {
    protocol->block = kind;
    protocol->block_stones = 0;
    protocol->own = protocol->enemy = (PointSet){0};
    snprintf(protocol->block_error, sizeof protocol->block_error, "%s",
             protocol->brain.position.size ? "" : "send START first");
}

static void add_block_stone(Protocol *protocol, Span line) {
    /* Swap2's stones come in the order of play, with no owner. */
    int numbers[3] = {0, 0, 1 + protocol->block_stones % 2};
    protocol->block_stones = min_int(protocol->block_stones + 1, MAX_CELLS);
    Point point = read_point(protocol, line, numbers, protocol->block == BLOCK_SWAP2 ? 2 : 3);
    bool valid = point && (numbers[2] == 1 || numbers[2] == 2) && !set_has(&protocol->own, point) &&
                 !set_has(&protocol->enemy, point);
    if (valid) set_add(numbers[2] == 1 ? &protocol->own : &protocol->enemy, point);
    else if (!protocol->block_error[0])
        snprintf(protocol->block_error, sizeof protocol->block_error,
                 "\"%s\" is not a new stone on the board", text_excerpt(line).text);
}

static void play_swap2(Protocol *protocol) {
    if (report_held_error(protocol)) return;
    Point stones[SWAP2_OFFER_STONES] = {NO_POINT};
    const char *error = "swap2 takes 0, 3 or 5 stones";
    if (protocol->block_stones == 0) error = swap2_offer(&protocol->brain, protocol->asked, stones);
    if (protocol->block_stones == 3 || protocol->block_stones == 5)
        error = swap2_choose(&protocol->brain, protocol->asked, stones);
    if (error) buffer_printf(&protocol->out, "ERROR %s", error);
    else if (!stones[0]) buffer_printf(&protocol->out, "SWAP");
    for (int i = 0; !error && i < SWAP2_OFFER_STONES && stones[i]; i++)
        buffer_printf(&protocol->out, "%s%d,%d", i ? " " : "", point_x(stones[i]),
                      point_y(stones[i]));
    buffer_printf(&protocol->out, "\n");
}

static void close_block(Protocol *protocol) {
    BlockKind kind = protocol->block;
    protocol->block = BLOCK_NONE;
    protocol->asked = now_ms();
    if (protocol->block_error[0]) {
        buffer_printf(&protocol->out, "ERROR %s\n", protocol->block_error);
        return;
    }
    /* The lines say whose the stones are but not their colour: White is the side that is behind. */
    Position *position = &protocol->brain.position;
    position->stones[BLACK] = protocol->own;
    position->stones[WHITE] = protocol->enemy;
    int lead = position_count(position, BLACK) - position_count(position, WHITE);
    if (lead < 0) {
        position->stones[BLACK] = protocol->enemy;
        position->stones[WHITE] = protocol->own;
    }
    position->to_play = lead < 0 || (lead > 0 && kind != BLOCK_BOARD) ? WHITE : BLACK;
    if (kind == BLOCK_BOARD) play(protocol);
    if (kind == BLOCK_SWAP2) play_swap2(protocol);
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

static void on_board(Protocol *protocol) { open_block(protocol, BLOCK_BOARD); }
static void on_swap2(Protocol *protocol) { open_block(protocol, BLOCK_SWAP2); }
static void on_setup(Protocol *protocol) { open_block(protocol, BLOCK_SETUP); }
static void on_stop(Protocol *protocol) { (void)protocol; /* it matters only during a search */ }
static void on_about(Protocol *protocol) {
    buffer_printf(&protocol->out, "name=\"gomokud\", version=\"" GOMOKUD_VERSION "\"\n");
}

static const struct {
    const char *name;
    bool needs_game;
    void (*plain)(Protocol *protocol);
    void (*with_argument)(Protocol *protocol, Span argument);
} commands[] = {
    {"START", false, NULL, on_start},
    {"RECTSTART", false, NULL, on_rectstart},
    {"RESTART", true, on_restart, NULL},
    {"TAKEBACK", true, NULL, on_takeback},
    {"BEGIN", true, play, NULL},
    {"TURN", true, NULL, on_turn},
    {"BOARD", false, on_board, NULL},
    {"SWAP2BOARD", false, on_swap2, NULL},
    {"INFO", false, NULL, on_info},
    {"ABOUT", false, on_about, NULL},
    {"YXBOARD", false, on_setup, NULL},
    {"YXSTOP", false, on_stop, NULL},
    {"YXSHOWFORBID", true, on_show_forbidden, NULL},
};

static void run_command(Protocol *protocol, Span line) {
    protocol->asked = now_ms();
    Span name = text_take_word(&line);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (!text_is(name, commands[i].name)) continue;
        if (commands[i].needs_game && !protocol->brain.position.size)
            buffer_printf(&protocol->out, "ERROR send START first\n");
        else if (commands[i].plain) commands[i].plain(protocol);
        else commands[i].with_argument(protocol, line);
        return;
    }
    buffer_printf(&protocol->out, "UNKNOWN\n");
}

void protocol_line(Protocol *protocol, Span line) {
    line = text_trim(line);
    if (!line.length) return;
    if (text_is(line, "END")) protocol->ended = true;
    else if (protocol->block == BLOCK_NONE) run_command(protocol, line);
    else if (text_is(line, "DONE")) close_block(protocol);
    else add_block_stone(protocol, line);
}

void protocol_init(Protocol *protocol, Engine *engine, Host host) {
    *protocol = (Protocol){0};
    brain_init(&protocol->brain, engine, host);
}

void protocol_free(Protocol *protocol) { buffer_free(&protocol->out); }
