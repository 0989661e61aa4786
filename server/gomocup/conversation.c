#include "server/gomocup/conversation.h"

#include "api/text/text.h"
#include "server/gomocup/commentary.h"

bool read_numbers(Span text, int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 0 && span_at(text, 0) != ',') return false;
        text = text_skip_spaces(span_from(text, i > 0));
        if ((numbers[i] = text_take_digits(&text)) < 0) return false;
        text = text_skip_spaces(text);
    }
    return text.length == 0;
}

Point read_point(const Protocol *protocol, Span text, int *numbers, int count) {
    int size = protocol->brain.position.size;
    bool valid = read_numbers(text, numbers, count) && numbers[0] < size && numbers[1] < size;
    return valid ? point_at(numbers[0], numbers[1]) : NO_POINT;
}

bool report_error(Protocol *protocol, const char *error) {
    if (!error || !error[0]) return false;
    buffer_printf(&protocol->out, "ERROR %s\n", error);
    return true;
}

bool report_held_error(Protocol *protocol) {
    bool reported = report_error(protocol, protocol->held_error);
    protocol->held_error[0] = '\0';
    return reported;
}

bool is_in_order_of_play(const Block *block) {
    for (int i = 1; i < block->count; i++)
        if (block->owners[i] == block->owners[i - 1]) return false;
    return true;
}

void sort_stones(Protocol *protocol) {
    const Block *block = &protocol->block;
    protocol->own = protocol->enemy = (PointSet){0};
    for (int i = 0; i < block->count; i++)
        set_add(block->owners[i] == OWN ? &protocol->own : &protocol->enemy, block->points[i]);
    int known = is_in_order_of_play(block) ? block->count : 0;
    for (int back = 0; back < RECENT_MOVES; back++)
        protocol->brain.recent[back] = back < known ? block->points[known - 1 - back] : NO_POINT;
}

/* The lines say whose the stones are but not their colour: White is the side that is behind. */
void set_up_own_turn(Protocol *protocol) {
    Position *position = &protocol->brain.position;
    position->to_play = set_count(&protocol->own) < set_count(&protocol->enemy) ? WHITE : BLACK;
    position->stones[position->to_play] = protocol->own;
    position->stones[opponent_of(position->to_play)] = protocol->enemy;
    protocol->colours_are_guessed = false;
}

static void show_progress(void *context, const SearchResult *so_far) {
    Protocol *protocol = context;
    comment_on_search(&protocol->out, so_far, protocol->brain.position.size);
    if (protocol->send && !protocol->ended) protocol->send(&protocol->out);
}

bool choose_move(Protocol *protocol, MoveQuestion question, MoveAnswer *answer) {
    if (report_held_error(protocol)) return false;
    Brain *brain = &protocol->brain;
    /* Several lines or a grid are only ever asked for to be looked at. */
    bool comments = brain->info.show_detail > 0 || question.lines > 1 || question.rates_moves;
    question.skips_rates = question.level > 0 && !comments;
    question.excluded = protocol->blocked;
    question.on_progress = brain->info.show_detail > 0 ? show_progress : NULL;
    question.progress_context = protocol;
    if (report_error(protocol, brain_move(brain, question, protocol->asked, answer))) return false;
    if (comments && answer->searched)
        comment_on_answer(&protocol->out, answer, brain->position.size);
    brain_play(brain, answer->move);
    protocol->colours_are_guessed = false;
    return true;
}

void play_move(Protocol *protocol, MoveQuestion question) {
    MoveAnswer answer;
    if (choose_move(protocol, question, &answer))
        buffer_printf(&protocol->out, "%d,%d\n", point_x(answer.move), point_y(answer.move));
}
