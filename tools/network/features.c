/* Turns self-play games into the trainer's examples, with the engine's own windows and patterns. */
#include <string.h>

#include "engine/eval/eval.h"
#include "engine/search/order.h"
#include "tools/network/examples.h"
#include "tools/training/positions.h"

static const char usage[] = "usage: features GAMES EXAMPLES CELLS   reads one file, writes two\n"
                            "       features tables                 describes rows and patterns\n";

/* How much of a target comes from the next move's. Looking a few moves on corrects the search,
 * with far less noise than the game's result has. */
#define HINDSIGHT 0.8F

typedef struct {
    Evaluator evaluator;
    Board board;
    FILE *examples, *cells;
} Writer;

static Window swap_colours(Window window) {
    return (window & LOW_BIT_OF_EACH_CELL) << 1 | (window >> 1 & LOW_BIT_OF_EACH_CELL);
}

static bool sees_a_stone(Window window) {
    return (window ^ window >> 1) & LOW_BIT_OF_EACH_CELL & 0x0ffffc;
}

static float target_at(const Record *record, int ply) {
    const RecordMove *move = &record->moves[ply];
    float now = 1 / (1 + expf((float)-move->score / SCORE_PER_LOGIT));
    if (move->played != move->best || score_is_decisive(move->score) ||
        ply + 1 == record->move_count)
        return now;
    return (1 - HINDSIGHT) * now + HINDSIGHT * (1 - target_at(record, ply + 1));
}

static bool describe_cell(const Board *board, Point point, ExampleCell *cell) {
    bool active = false;
    for (int d = 0; d < DIRECTIONS; d++) {
        Window window = lines_window(&board->lines, point, d);
        active |= sees_a_stone(window);
        cell->rows[d] =
            (uint16_t)window_row(board->to_play == BLACK ? window : swap_colours(window));
    }
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        cell->patterns[colour != board->to_play] =
            (uint16_t)(weight_set(board, colour) * PATTERN_COUNT +
                       board_pattern(board, point, colour));
    return active;
}

static void add_opinions(Writer *writer, const Lesson *lesson, Example *example) {
    Board *board = &writer->board;
    Evaluator *evaluator = &writer->evaluator;
    memcpy(board, lesson->board, offsetof(Board, steps));
    board_forget_history(board);
    eval_reset(evaluator, board, EVAL_PATTERNS);
    example->pattern_logit = (float)eval_position(evaluator, board) / SCORE_PER_LOGIT;
    eval_reset(evaluator, board, EVAL_NETWORK);
    example->network_logit = (float)eval_position(evaluator, board) / SCORE_PER_LOGIT;
    int32_t best = lesson->record->moves[lesson->board->ply].best, key = best;
    inference_add_merits(&evaluator->inference, board, &key, 1);
    example->network_merit = (float)(key - best) / (POINT_COUNT * MERIT_PER_LOGIT);
}

static void write_example(void *context, const Lesson *lesson) {
    Writer *writer = context;
    const Board *board = lesson->board;
    Example example = {
        .best_cell = -1,
        .situation = situation_of(board),
        .rule_context = rule_context(board),
        .held_out = lesson->held_out,
        .target = target_at(lesson->record, board->ply),
    };
    if (lesson->held_out) add_opinions(writer, lesson, &example);
    MoveList list;
    int16_t merits[POINT_COUNT];
    for (Point point = 0; point < POINT_COUNT; point++) merits[point] = NOT_A_CHOICE;
    order_moves(board, NULL, &lesson->moves, &list);
    for (int i = 0; i < list.count; i++) {
        Point move = list.keys[i] & (POINT_COUNT - 1);
        merits[move] = (int16_t)((list.keys[i] - move) / POINT_COUNT);
    }
    ExampleCell cells[MAX_CELLS];
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        ExampleCell *cell = &cells[example.cell_count];
        cell->merit = merits[point];
        if (!describe_cell(board, point, cell) && cell->merit == NOT_A_CHOICE) continue;
        if (list.count > 1 && point == lesson->record->moves[board->ply].best)
            example.best_cell = example.cell_count;
        example.cell_count++;
    }
    fwrite(&example, sizeof example, 1, writer->examples);
    fwrite(cells, sizeof *cells, (size_t)example.cell_count, writer->cells);
}

static bool ends_at_its_walls(Window window) {
    for (int side = -1; side <= 1; side += 2)
        for (int distance = 1; distance < REACH - 1; distance++)
            if (window_stone(window, side * distance) == STONE_WALL &&
                window_stone(window, side * (distance + 1)) != STONE_WALL)
                return false;
    return true;
}

/* "window ROW SWAPPED_ROW BLACK_SHAPE WHITE_SHAPE STONE..." and
 * "pattern PLAIN_THREAT RENJU_THREAT SHAPE...". A row comes again for its mirror image. */
static void print_tables(void) {
    for (Window sides = 0; sides < 1 << 16; sides++) {
        Window window = (sides & 0xff) << 2 | (sides >> 8) << (2 * REACH + 2);
        if (!ends_at_its_walls(window)) continue;
        printf("window %d %d %d %d", window_row(window), window_row(swap_colours(window)),
               window_shape(RULE_FREESTYLE, window, BLACK),
               window_shape(RULE_FREESTYLE, window, WHITE));
        for (int cell = 0; cell < 8; cell++) printf(" %u", sides >> (2 * cell) & 3);
        putchar('\n');
    }
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        const uint8_t *shapes = pattern_shapes[pattern];
        int quad = shapes[0] | shapes[1] << 4 | shapes[2] << 8 | shapes[3] << 12;
        printf("pattern %d %d %d %d %d %d\n", summary_threat(pattern_table[0][quad]),
               summary_threat(pattern_table[1][quad]), shapes[0], shapes[1], shapes[2], shapes[3]);
    }
}

static bool close_whole(FILE *file, const char *path) {
    bool whole = file && !ferror(file);
    if (file && fclose(file) != 0) whole = false;
    if (!whole) fprintf(stderr, "features: could not write %s\n", path);
    return whole;
}

int main(int argc, char **argv) {
    static Writer writer;
    if (argc == 2 && strcmp(argv[1], "tables") == 0) {
        print_tables();
        return EXIT_SUCCESS;
    }
    if (argc != 4) {
        fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    writer.examples = fopen(argv[2], "wb");
    writer.cells = fopen(argv[3], "wb");
    bool done = writer.examples && writer.cells && positions_walk(argv[1], write_example, &writer);
    done &= close_whole(writer.examples, argv[2]);
    done &= close_whole(writer.cells, argv[3]);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
