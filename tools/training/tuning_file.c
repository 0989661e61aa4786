#include "tools/training/tuning_file.h"

#include "api/names.h"
#include "api/text/text.h"

#define FIELD(name) [offsetof(Tuning, name) / sizeof(int)] = #name
static const char *const names[TUNED_NUMBERS + 1] = {
    FIELD(cost_calm),
    FIELD(cost_defence),
    FIELD(cost_four),
    FIELD(reduce_by_rank),
    FIELD(reduce_by_gap),
    FIELD(reduce_less_on_pv),
    FIELD(reduce_more_at_cut),
    FIELD(reduce_defence_percent),
    FIELD(rank_limit),
    FIELD(rank_limit_per_ply),
    FIELD(gap_limit),
    FIELD(gap_limit_per_ply),
    FIELD(losing_extra_ranks),
    FIELD(losing_extra_gap),
    FIELD(futility_margin),
    FIELD(futility_per_ply),
    FIELD(razor_margin),
    FIELD(razor_per_ply),
    FIELD(null_move_depth),
    FIELD(null_move_cost),
    FIELD(no_hint_depth),
    FIELD(no_hint_cost),
    FIELD(singular_depth),
    FIELD(singular_margin),
    FIELD(singular_extension),
    FIELD(killer_merit),
    FIELD(counter_merit),
    FIELD(history_merit),
    FIELD(aspiration_window),
    FIELD(root_reduce_percent),
    FIELD(neighbours_depth),
    FIELD(three_discount),
    FIELD(futility_doubt_percent),
};

enum { MOST_VALUE = 100000 };

/* ".name = 12," */
static bool read_number(Span line, int *values) {
    if (span_at(line, 0) != '.') return false;
    line = span_from(line, 1);
    int index = name_index(names, text_take_word(&line));
    if (index < 0 || !text_is(text_take_word(&line), "=")) return false;
    values[index] = text_take_digits(&line);
    return values[index] > 0 && values[index] <= MOST_VALUE && text_is(line, ",");
}

bool tuning_read(const char *path, Tuning *tuning) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    int values[TUNED_NUMBERS];
    memcpy(values, tuning, sizeof values);
    char line[256];
    bool readable = true;
    for (int number = 1; readable && fgets(line, sizeof line, file); number++) {
        Span text = text_trim(span_of(line));
        readable = !text.length || read_number(text, values);
        if (!readable)
            fprintf(stderr,
                    "%s: line %d must give one of the search's numbers, from 1 to %d, as "
                    "\".cost_calm = 13,\" does\n",
                    path, number, MOST_VALUE);
    }
    fclose(file);
    memcpy(tuning, values, sizeof values);
    return readable;
}

void tuning_write(FILE *out, const Tuning *tuning) {
    int values[TUNED_NUMBERS];
    memcpy(values, tuning, sizeof values);
    for (int i = 0; i < TUNED_NUMBERS; i++) fprintf(out, ".%s = %d,\n", names[i], values[i]);
}
