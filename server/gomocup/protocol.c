#include "server/gomocup/protocol.h"

#include <stdio.h>

#include "api/text/text.h"
#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"
#include "server/gomocup/commands.h"

/* NULL if there is none. */
static const Command *command_named(Span name) {
    static const Command *const lists[] = {gomocup_commands, yixin_commands, opening_commands};
    for (size_t i = 0; i < sizeof lists / sizeof(Command *); i++)
        for (const Command *command = lists[i]; command->name; command++)
            if (text_is(name, command->name)) return command;
    return NULL;
}

/* Yixin-Board repeats some commands at every move, and each needs saying only once. */
static void refuse_quietly(Protocol *protocol, Span name) {
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = random_mix(hash + (uint8_t)to_lower(name.data[i]));
    for (int i = 0; i < protocol->refused_count; i++)
        if (protocol->refused[i] == hash) return;
    if (protocol->refused_count == MAX_REFUSALS) return;
    protocol->refused[protocol->refused_count++] = hash;
    buffer_printf(&protocol->out, "MESSAGE gomokud does not support %s\n", text_excerpt(name).text);
}

static void finish_command(Protocol *protocol) {
    const Command *command = protocol->command;
    protocol->command = NULL;
    protocol->asked = now_ms();
    if (!command->run) return;
    if (command->flags & NEEDS_A_GAME && !protocol->brain.position.size)
        report_error(protocol, "send START first");
    else if (!command->sequel || !report_error(protocol, protocol->block.error))
        command->run(protocol);
}

static void follow_quotes(Protocol *protocol, Span text) {
    for (size_t i = 0; i < text.length; i += text.data[i] == '\\' ? 2 : 1)
        protocol->is_in_quotes ^= text.data[i] == '"';
}

static void begin_command(Protocol *protocol, Span line) {
    Span name = text_take_word(&line);
    const Command *command = command_named(name);
    bool is_yixins = text_starts_with(name, "YX") && !text_is(name, "YXSTOP");
    protocol->brain.speaks_yixin |= is_yixins;
    if (is_yixins && (!command || !command->run)) refuse_quietly(protocol, name);
    else if (!command) buffer_printf(&protocol->out, "UNKNOWN\n");
    if (!command) return;
    protocol->command = command;
    protocol->argument = command->sequel ? (Span){0} : line;
    if (command->sequel == FOLLOWED_BY_QUOTED) follow_quotes(protocol, line);
    protocol->number = text_take_digits(&line);
    if (command->sequel == FOLLOWED_BY_POINTS || command->sequel == FOLLOWED_BY_STONES)
        protocol->block = (Block){0};
    if (!command->sequel) finish_command(protocol);
}

static void add_to_block(Protocol *protocol, Span line) {
    Block *block = &protocol->block;
    int numbers[3] = {0, 0, OWN};
    Point point = read_point(protocol, line, numbers,
                             protocol->command->sequel == FOLLOWED_BY_STONES ? 3 : 2);
    bool valid = point && (numbers[2] == OWN || numbers[2] == ENEMY);
    for (int i = 0; i < block->count; i++) valid &= block->points[i] != point;
    if (valid) {
        block->points[block->count] = point;
        block->owners[block->count++] = numbers[2];
    } else if (!block->error[0]) {
        snprintf(block->error, sizeof block->error, "\"%s\" is not a new stone on the board",
                 text_excerpt(line).text);
    }
}

void protocol_line(Protocol *protocol, Span line) {
    line = text_trim(line);
    const Command *command = protocol->command;
    Sequel sequel = command ? command->sequel : FOLLOWED_BY_NOTHING;
    if (!line.length && sequel != FOLLOWED_BY_A_LINE) return;
    if (protocol->is_in_quotes) follow_quotes(protocol, line);
    else if (text_is(line, "END")) protocol->ended = true;
    else if (!command) begin_command(protocol, line);
    else if (text_is(line, "DONE") || sequel == FOLLOWED_BY_A_LINE) finish_command(protocol);
    else if (sequel == FOLLOWED_BY_POINTS || sequel == FOLLOWED_BY_STONES)
        add_to_block(protocol, line);
}

bool protocol_line_searches(Span line) {
    const Command *command = command_named(text_take_word(&line));
    return command && command->flags & SEARCHES;
}

void protocol_init(Protocol *protocol, Engine *engine, Host host) {
    *protocol = (Protocol){0};
    brain_init(&protocol->brain, engine, host);
}

void protocol_free(Protocol *protocol) { buffer_free(&protocol->out); }
