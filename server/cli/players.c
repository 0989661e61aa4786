#include "server/cli/players.h"

#include <stdlib.h>

#include "api/memory/budget.h"
#include "api/names.h"
#include "api/text/text.h"

/* A player's numbers: the count of each judgement, and then these. */
enum { ACCURACY_SUM = JUDGEMENT_COUNT, GAMES, NUMBER_COUNT };

static json_int_t number_of(const json_t *numbers, size_t index) {
    return json_integer_value(json_array_get(numbers, index));
}

void players_write_name(Buffer *out, Span name, Colour colour) {
    if (name.length) text_append_shown(out, name);
    else buffer_printf(out, "(%s, unnamed)", colour_names[colour]);
}

static void count_side(Players *players, Span name, const Marks *marks) {
    if (!players->by_name) players->by_name = json_object();
    json_t *numbers = json_object_getn(players->by_name, name.data, name.length);
    json_t *sums = json_array();
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        int added = i == GAMES ? 1 : i == ACCURACY_SUM ? marks->accuracy : marks->counts[i];
        json_array_append_new(sums, json_integer(number_of(numbers, i) + added));
    }
    json_object_setn_new(players->by_name, name.data, name.length, sums);
}

void players_count(Players *players, const Scorecard *card) {
    unsigned shortages = memory_shortages();
    for (Colour colour = BLACK; colour <= WHITE && card->is_filled; colour++) {
        Buffer name = {0};
        players_write_name(&name, buffer_span(&card->names[colour]), colour);
        count_side(players, buffer_span(&name), &card->marks[colour]);
        buffer_free(&name);
    }
    players->is_incomplete |= memory_shortages() != shortages;
}

typedef struct {
    const char *name;
    const json_t *numbers;
    double accuracy;
} Row;

static int by_accuracy(const void *a, const void *b) {
    const Row *first = a, *second = b;
    if (first->accuracy != second->accuracy) return first->accuracy < second->accuracy ? 1 : -1;
    return strcmp(first->name, second->name);
}

void players_write(const Players *players, Buffer *out) {
    size_t count = json_object_size(players->by_name), filled = 0;
    Row *rows = count ? calloc(count, sizeof *rows) : NULL;
    out->failed |= players->is_incomplete || (count && !rows);
    if (!rows) return;
    const char *name = NULL;
    json_t *numbers = NULL;
    json_object_foreach (players->by_name, name, numbers)
        rows[filled++] =
            (Row){name, numbers,
                  (double)number_of(numbers, ACCURACY_SUM) / (double)number_of(numbers, GAMES)};
    qsort(rows, count, sizeof *rows, by_accuracy);
    buffer_append_text(out,
                       "games  accuracy  inaccuracies  mistakes  blunders  missed wins  player\n");
    for (const Row *row = rows; row < rows + count; row++)
        buffer_printf(
            out, "%5lld  %8.1f  %12lld  %8lld  %8lld  %11lld  %s\n", number_of(row->numbers, GAMES),
            row->accuracy, number_of(row->numbers, JUDGED_INACCURACY),
            number_of(row->numbers, JUDGED_MISTAKE), number_of(row->numbers, JUDGED_BLUNDER),
            number_of(row->numbers, JUDGED_MISSED_WIN), row->name);
    free(rows);
}

void players_free(Players *players) {
    json_decref(players->by_name);
    *players = (Players){0};
}
