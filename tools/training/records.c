/* Converts self-play games from and to text, one game a line:
 *
 *     NUMBER RULE SIZE STATUS h8 i9 j8:35 k7:-20:k8 ...
 *
 * A bare name is a move of the opening. A searched move has its score for the mover, and then the
 * best move if a different one was played for variety. Text has no search trees. */
#include "api/formats/move_text.h"
#include "api/names.h"
#include "api/text/text.h"
#include "tools/training/record.h"

static const char usage[] = "usage: records import TEXT > GAMES\n"
                            "       records export GAMES > TEXT\n";

static void print_game(void *out, const Record *record) {
    const GameHeader *header = &record->header;
    MainLine line;
    record_main_line(record, &line);
    fprintf(out, "%u %s %d %s", header->number, rule_names[header->rule], header->size,
            status_names[header->status]);
    for (int i = 0; i < line.count; i++) {
        Point played = line.steps[i]->move;
        fprintf(out, " %s", point_name(played, header->size).text);
        if (i == 0 || line.steps[i - 1]->bound == BOUND_NONE) continue;
        const Step *before = line.steps[i - 1];
        fprintf(out, ":%d", before->score);
        if (before->best != played)
            fprintf(out, ":%s", point_name(before->best, header->size).text);
    }
    fputc('\n', out);
}

static bool take_empty_point(Span *word, const Position *position, Point *point) {
    int x = 0, y = 0, size = position->size;
    if (!move_text_take_name(word, size, &x, &y) || x >= size || y < 0 || y >= size) return false;
    *point = point_at(x, y);
    return position_stone(position, *point) == STONE_NONE;
}

static bool take_sign(Span *word, char sign) {
    bool found = span_at(*word, 0) == sign;
    *word = span_from(*word, found);
    return found;
}

static bool parse_move(Span word, Position *position, Record *record) {
    Point played = NO_POINT;
    if (!take_empty_point(&word, position, &played)) return false;
    if (take_sign(&word, ':')) {
        int sign = take_sign(&word, '-') ? -1 : 1, size = text_take_digits(&word);
        TtEntry found = {played, sign * size, .bound = BOUND_EXACT};
        if (size < 0 || size > SCORE_WIN ||
            (take_sign(&word, ':') && !take_empty_point(&word, position, &found.move)))
            return false;
        if (record->header.step_count) record_label(record, found);
    }
    record_add(record, played, 0);
    position_play(position, played);
    return !word.length;
}

static bool parse_game(Span line, Record *record) {
    Span word = text_take_word(&line);
    int number = text_take_digits(&word), rule = name_index(rule_names, text_take_word(&line));
    word = text_take_word(&line);
    int size = text_take_digits(&word), status = name_index(status_names, text_take_word(&line));
    if (number < 0 || rule < 0 || status < 0 || size < MIN_SIZE || size > MAX_SIZE) return false;
    Position position = {.size = size, .rule = (Rule)rule};
    record_start(record, number, &position);
    record->header.status = (uint8_t)status;
    while (line.length)
        if (!parse_move(text_take_word(&line), &position, record)) return false;
    return true;
}

static bool import(const char *path) {
    static Record record;
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    bool readable = true;
    ssize_t length = 0;
    for (int number = 1; readable && (length = getline(&line, &capacity, file)) > 0; number++) {
        Span text = text_trim((Span){line, (size_t)length});
        if (!text.length) continue;
        readable = parse_game(text, &record);
        if (readable) record_write(stdout, &record);
        else fprintf(stderr, "%s: line %d is not a self-play game\n", path, number);
    }
    free(line);
    fclose(file);
    return readable;
}

int main(int argc, char **argv) {
    bool done = false;
    if (argc == 3 && strcmp(argv[1], "import") == 0) done = import(argv[2]);
    else if (argc == 3 && strcmp(argv[1], "export") == 0)
        done = record_walk_file(argv[2], print_game, stdout);
    else fputs(usage, stderr);
    if (fflush(stdout) == 0 && !ferror(stdout)) return done ? EXIT_SUCCESS : EXIT_FAILURE;
    perror("records: cannot write the output");
    return EXIT_FAILURE;
}
