/* Prints the engine's constant tables as C, so that the program starts with nothing to compute. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/board/random.h"
#include "engine/tablegen/line_rules.h"

typedef struct {
    uint16_t before[HALF_KEYS], after[HALF_KEYS];
    unsigned key_of_state[HALF_STATES];
} Halves;

static unsigned mirrored(unsigned half) {
    unsigned result = 0;
    for (int i = 0; i < REACH; i++) result |= ((half >> (2 * i)) & 3) << (2 * (REACH - 1 - i));
    return result;
}

/* `half` has its nearest cell in the low bits. */
static unsigned walled_beyond_wall(unsigned half) {
    for (int i = 0; i < REACH; i++)
        if (((half >> (2 * i)) & 3) == STONE_WALL) return (half | ~0U << (2 * i)) & (HALF_KEYS - 1);
    return half;
}

static void number_halves(Halves *halves) {
    uint16_t states = 0;
    for (unsigned half = 0; half < HALF_KEYS; half++) {
        if (walled_beyond_wall(half) != half) continue;
        halves->key_of_state[states] = half;
        halves->after[half] = states++;
    }
    for (unsigned half = 0; half < HALF_KEYS; half++) {
        halves->after[half] = halves->after[walled_beyond_wall(half)];
        halves->before[mirrored(half)] = halves->after[half];
    }
}

static void print_entry(int index, unsigned value) {
    printf("%u,%s", value, index % 32 == 31 ? "\n" : "");
}

static void print_half_table(const char *name, const uint16_t *states) {
    printf("const uint16_t %s[HALF_KEYS] = {\n", name);
    for (int i = 0; i < HALF_KEYS; i++) print_entry(i, states[i]);
    puts("};");
}

static void print_line_table(const Halves *halves, bool lags) {
    printf("const uint8_t %s_table[RULE_COUNT][WINDOW_STATES] = {\n", lags ? "lag" : "shape");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        LineJudge *judges = calloc(2, sizeof *judges);
        if (!judges) abort();
        puts("{");
        for (int state = 0; state < WINDOW_STATES; state++) {
            Window window = mirrored(halves->key_of_state[state / HALF_STATES]) |
                            halves->key_of_state[state % HALF_STATES] << (2 * REACH + 2);
            unsigned both = 0;
            for (Colour colour = BLACK; colour <= WHITE; colour++) {
                LineJudge *judge = &judges[colour];
                judge->rule = rule;
                judge->colour = colour;
                judge->state_before = halves->before;
                judge->state_after = halves->after;
                unsigned value =
                    lags ? (unsigned)judge_lag(judge, window) : judge_shape(judge, window);
                both |= value << (4 * colour);
            }
            print_entry(state, both);
        }
        puts("},");
        free(judges);
    }
    puts("};");
}

static Threat threat_of(const int shapes[DIRECTIONS], bool renju_black) {
    int count[SHAPE_COUNT] = {0};
    for (int d = 0; d < DIRECTIONS; d++) count[shapes[d]]++;
    int fours = count[SHAPE_FOUR] + count[SHAPE_OPEN_FOUR];
    int threes = count[SHAPE_THREE] + count[SHAPE_WIDE_THREE];
    bool builds = shapes[1] >= SHAPE_TWO;
    if (count[SHAPE_FIVE]) return THREAT_FIVE;
    if (count[SHAPE_FOUL] || (renju_black && fours > 1)) return THREAT_FOUL;
    if (count[SHAPE_OPEN_FOUR] || fours > 1) return THREAT_OPEN_FOUR;
    if (fours) return threes ? THREAT_FOUR_THREE : builds ? THREAT_FOUR_PLUS : THREAT_FOUR;
    if (threes > 1) return THREAT_DOUBLE_THREE;
    if (threes) return builds ? THREAT_THREE_PLUS : THREAT_THREE;
    return THREAT_NONE;
}

static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

/* The rank of a descending list among all such lists (the combinatorial number system). */
static int pattern_of(const int s[DIRECTIONS]) {
    return s[0] * (s[0] + 1) * (s[0] + 2) * (s[0] + 3) / 24 + s[1] * (s[1] + 1) * (s[1] + 2) / 6 +
           s[2] * (s[2] + 1) / 2 + s[3];
}

static void print_pattern_tables(void) {
    puts("const uint16_t pattern_table[2][SHAPE_QUADS] = {");
    for (int renju_black = 0; renju_black < 2; renju_black++) {
        puts("{");
        for (int quad = 0; quad < SHAPE_QUADS; quad++) {
            int shapes[DIRECTIONS] = {quad & 15, (quad >> 4) & 15, (quad >> 8) & 15, quad >> 12};
            qsort(shapes, DIRECTIONS, sizeof *shapes, descending);
            unsigned entry = 0;
            if (shapes[0] < SHAPE_COUNT)
                entry = (unsigned)pattern_of(shapes) | threat_of(shapes, renju_black)
                                                           << PATTERN_BITS;
            print_entry(quad, entry);
        }
        puts("},");
    }
    puts("};\nconst uint8_t pattern_shapes[PATTERN_COUNT][DIRECTIONS] = {");
    for (int a = 0; a < SHAPE_COUNT; a++)
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b; c++)
                for (int d = 0; d <= c; d++) printf("{%d,%d,%d,%d},\n", a, b, c, d);
    puts("};");
}

static void print_pattern_parts(void) {
    puts("const uint16_t pattern_rank_terms[DIRECTIONS][RANK_TERMS] = {");
    for (int place = 0; place < DIRECTIONS; place++) {
        int shapes[DIRECTIONS] = {0};
        puts("{");
        for (; shapes[place] < SHAPE_COUNT; shapes[place]++) printf("%d,", pattern_of(shapes));
        puts("},");
    }
    puts("};\nconst uint8_t pair_threats[SHAPE_PAIRS] = {");
    for (int a = 0; a < SHAPE_COUNT; a++)
        for (int b = 0; b <= a; b++) {
            const int shapes[DIRECTIONS] = {a, b};
            printf("%u,\n", threat_of(shapes, false) | threat_of(shapes, true) << 4);
        }
    puts("};");
}

static void print_hashes(void) {
    uint64_t seed = 0;
    puts("const uint64_t stone_hash[2][POINT_COUNT] = {");
    for (int colour = 0; colour < 2; colour++) {
        puts("{");
        for (int i = 0; i < POINT_COUNT; i++)
            printf("0x%llxULL,\n", (unsigned long long)random_next(&seed));
        puts("},");
    }
    puts("};");
}

int main(void) {
    Halves halves = {0};
    number_halves(&halves);
    puts("#include \"engine/fs05/lag.h\"");
    print_half_table("half_state_before", halves.before);
    print_half_table("half_state_after", halves.after);
    print_line_table(&halves, false);
    print_line_table(&halves, true);
    print_pattern_tables();
    print_pattern_parts();
    print_hashes();
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
