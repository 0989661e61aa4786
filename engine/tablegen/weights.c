#include "engine/tablegen/weights.h"

#include <stdio.h>

#include "engine/board/line.h"

/* Shapes that cross are worth more than their sum. */
static void print_row(int percent, int four) {
    const int worth[SHAPE_COUNT] = {0, 0, 0, 1, 3, 4, 4, 4, 9, 10, four, 30, 60, 0};
    puts("{");
    for (int a = 0; a < SHAPE_COUNT; a++)
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b; c++)
                for (int d = 0; d <= c; d++) {
                    int rest = worth[b] + worth[c] + worth[d];
                    int total = worth[a] + rest + worth[a] * rest / 2 + worth[b] * rest / 2;
                    printf("%d,\n", min_int(total, 2000) * percent / 100);
                }
    puts("},");
}

void print_weights(void) {
    puts("#include \"engine/eval/weights.h\"\nconst Weights pattern_weights = {{");
    print_row(140, 10);
    print_row(-100, 10);
    puts("},{");
    print_row(1200, 6);
    print_row(800, 8);
    puts("}};");
}
