#include "tools/training/model.h"

enum {
    ROW = 2 * LANES, /* a pattern's values, then its merits */
    PAIRS = SHAPE_COUNT * SHAPE_COUNT,
    FIRST_PAIR = SHAPE_COUNT,
    FIRST_TRIPLE = FIRST_PAIR + PAIRS,
    FIRST_WHOLE = FIRST_TRIPLE + PAIRS * SHAPE_COUNT,
    PATTERN_WEIGHTS = PATTERN_COUNT * ROW,
    LONE_WEIGHTS = WEIGHTS_PER_SET - PATTERN_WEIGHTS,
    FIRST_LONE = (FIRST_WHOLE + PATTERN_COUNT) * ROW,
    PARAMETERS_PER_SET = FIRST_LONE + LONE_WEIGHTS,
    PARAMETER_COUNT = WEIGHT_SETS * PARAMETERS_PER_SET,
    RELATIVES = 4 + 6 + 1 + 1,
};

struct Model {
    float weights[WEIGHT_COUNT], gradients[WEIGHT_COUNT];
    float parameters[PARAMETER_COUNT], slopes[PARAMETER_COUNT], mean[PARAMETER_COUNT],
        square[PARAMETER_COUNT];
    int rows[PATTERN_COUNT][RELATIVES];
    float scales[PATTERN_COUNT][ROW];
    int steps;
};

Model *model_create(void) {
    Model *model = calloc(1, sizeof *model);
    for (int pattern = 0; model && pattern < PATTERN_COUNT; pattern++) {
        const uint8_t *shapes = pattern_shapes[pattern];
        int *row = model->rows[pattern];
        for (int i = 0; i < DIRECTIONS; i++) {
            *row++ = shapes[i];
            for (int j = i + 1; j < DIRECTIONS; j++)
                *row++ = FIRST_PAIR + shapes[i] * SHAPE_COUNT + shapes[j];
        }
        *row++ = FIRST_TRIPLE + shapes[0] * PAIRS + shapes[1] * SHAPE_COUNT + shapes[2];
        *row = FIRST_WHOLE + pattern;
        /* A board has a hundred weak points and few strong ones, so their values move slower. */
        float value_scale = shapes[0] <= SHAPE_ONE          ? 0.01F
                            : shapes[0] <= SHAPE_WIDEST_TWO ? 0.04F
                                                            : 0.12F;
        for (int i = 0; i < ROW; i++)
            model->scales[pattern][i] = i >= LANES ? 0.4F : pattern ? value_scale : 0;
    }
    return model;
}

void model_free(Model *model) { free(model); }
const float *model_weights(const Model *model) { return model->weights; }
float *model_gradients(Model *model) { return model->gradients; }

static void bake(Model *model) {
    for (int set = 0; set < WEIGHT_SETS; set++) {
        const float *parameters = &model->parameters[set * PARAMETERS_PER_SET];
        float *weights = &model->weights[set * WEIGHTS_PER_SET];
        for (int i = 0; i < WEIGHTS_PER_SET; i++) weights[i] = set ? model->weights[i] : 0;
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
            for (int relative = 0; relative < RELATIVES; relative++)
                for (int i = 0; i < ROW; i++)
                    weights[pattern * ROW + i] +=
                        model->scales[pattern][i] *
                        parameters[model->rows[pattern][relative] * ROW + i];
        for (int i = 0; i < LONE_WEIGHTS; i++)
            weights[PATTERN_WEIGHTS + i] += parameters[FIRST_LONE + i];
    }
}

static void spread_gradients(Model *model) {
    memset(model->slopes, 0, sizeof model->slopes);
    for (int set = WEIGHT_SETS - 1; set >= 0; set--) {
        float *slopes = &model->slopes[set * PARAMETERS_PER_SET];
        const float *gradients = &model->gradients[set * WEIGHTS_PER_SET];
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
            for (int relative = 0; relative < RELATIVES; relative++)
                for (int i = 0; i < ROW; i++)
                    slopes[model->rows[pattern][relative] * ROW + i] +=
                        model->scales[pattern][i] * gradients[pattern * ROW + i];
        for (int i = 0; i < LONE_WEIGHTS; i++)
            slopes[FIRST_LONE + i] = gradients[PATTERN_WEIGHTS + i];
        for (int i = 0; set && i < WEIGHTS_PER_SET; i++) model->gradients[i] += gradients[i];
    }
    memset(model->gradients, 0, sizeof model->gradients);
}

void model_step(Model *model, float rate) {
    const float pull_to_zero = 1.5e-5F;
    spread_gradients(model);
    float warmed = 1 - powf(0.995F, (float)++model->steps);
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        float slope = model->slopes[i] + pull_to_zero * model->parameters[i];
        model->mean[i] += 0.1F * (slope - model->mean[i]);
        model->square[i] += 0.005F * (slope * slope - model->square[i]);
        model->parameters[i] -= rate * model->mean[i] / (sqrtf(model->square[i] / warmed) + 1e-5F);
    }
    bake(model);
}

static void print_list(FILE *out, const float *weights, int count, int per_logit) {
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%d",
                !i       ? "{"
                : i % 16 ? ","
                         : ",\n",
                clamp_int((int)lrintf(weights[i] * (float)per_logit), -INT16_MAX, INT16_MAX));
    fputs("},", out);
}

void model_export(const Model *model, FILE *out) {
    fputs("/* Written by tools/training/fit.c; docs/training.md has the recipe. */\n", out);
    for (int set = 0; set < WEIGHT_SETS; set++) {
        const float *weights = &model->weights[set * WEIGHTS_PER_SET];
        fputs("{{\n", out);
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++, weights += ROW) {
            fputc('{', out);
            print_list(out, weights, LANES, SCORE_PER_LOGIT * VALUE_PER_SCORE);
            print_list(out, weights + LANES, LANES, MERIT_PER_LOGIT);
            fputs(pattern % 2 ? "},\n" : "},", out);
        }
        fputs("},\n", out);
        print_list(out, weights, SITUATIONS, SCORE_PER_LOGIT * VALUE_PER_SCORE);
        for (int list = 0; list < 4; list++) {
            fputs(list == 0 ? "\n{{" : list == 2 ? "},{" : "", out);
            print_list(out, weights + SITUATIONS + list * NEARNESS_CLASSES, NEARNESS_CLASSES,
                       MERIT_PER_LOGIT);
        }
        fputs("}}},\n", out);
    }
}
