/* Writes self-play games as text, one game a line:
 *
 *     NUMBER RULE SIZE STATUS h8 i9 j8:35 k7:-20:k8 ...
 *
 * A bare name is a move of the opening. A searched move has its score for the mover, and then the
 * best move if a different one was played for variety. The search trees are left out. */
#include <string.h>

#include "api/names.h"
#include "api/request/move_text.h"
#include "tools/train/games/record.h"

static const char usage[] = "usage: records export GAMES > TEXT\n";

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

int main(int argc, char **argv) {
    bool done = false;
    if (argc == 3 && strcmp(argv[1], "export") == 0)
        done = record_walk_file(argv[2], print_game, stdout);
    else fputs(usage, stderr);
    if (fflush(stdout) == 0 && !ferror(stdout)) return done ? EXIT_SUCCESS : EXIT_FAILURE;
    perror("records: cannot write the output");
    return EXIT_FAILURE;
}
