/* Fits the pattern weights to self-play: values by logistic regression, merits by softmax. */
#include "engine/board/random.h"
#include "tools/training/model.h"
#include "tools/training/record.h"

enum { EPOCHS = 10, BATCH = 1024 };
#define RESULT_SHARE 0.35F /* of the target; the rest is the search's score */

typedef struct {
    double value, order;
    int ordered, first_choices;
} Losses;

static float logistic(float logit) { return 1 / (1 + expf(-logit)); }

static double cross_entropy(double predicted, double target) {
    return -target * log(predicted + 1e-9) - (1 - target) * log(1 - predicted + 1e-9);
}

/* `gradients` may be NULL. */
static void learn_value(const Sample *sample, const uint16_t *terms, const float *weights,
                        float *gradients, Losses *losses) {
    float logit = 0, target = RESULT_SHARE * sample->result +
                              (1 - RESULT_SHARE) * logistic((float)sample->score / SCORE_PER_LOGIT);
    for (int i = 0; i < sample->value_terms; i++)
        logit += weights[terms[2 * i]] * (float)terms[2 * i + 1];
    losses->value += cross_entropy(logistic(logit), target);
    float slope = (logistic(logit) - target) / BATCH;
    for (int i = 0; gradients && i < sample->value_terms; i++)
        gradients[terms[2 * i]] += slope * (float)terms[2 * i + 1];
}

static void learn_order(const Sample *sample, const uint16_t *terms, const float *weights,
                        float *gradients, Losses *losses) {
    if (sample->move_count < 2) return;
    float odds[MAX_CELLS], total = 0;
    bool first = true;
    for (int move = 0; move < sample->move_count; move++) {
        float logit = 0;
        for (int i = 0; i < TERMS_PER_MOVE; i++) logit += weights[terms[move * TERMS_PER_MOVE + i]];
        total += odds[move] = expf(logit);
        first &= odds[move] <= odds[0];
    }
    losses->order -= logf(odds[0] / total);
    losses->ordered++;
    losses->first_choices += first;
    for (int move = 0; gradients && move < sample->move_count; move++) {
        float slope = (odds[move] / total - (float)(move == 0)) / BATCH;
        for (int i = 0; i < TERMS_PER_MOVE; i++)
            gradients[terms[move * TERMS_PER_MOVE + i]] += slope;
    }
}

static void learn(const SampleSet *set, size_t index, const float *weights, float *gradients,
                  Losses *losses) {
    const Sample *sample = sample_at(set, index);
    const uint16_t *terms = (const uint16_t *)set->terms.data + sample->first_term;
    learn_value(sample, terms, weights, gradients, losses);
    learn_order(sample, terms + 2 * sample->value_terms, weights, gradients, losses);
}

static void print_losses(const char *name, const Losses *losses, size_t count) {
    fprintf(stderr, "  %s: value %.4f order %.4f first choice %.1f%%", name,
            losses->value / (double)count, losses->order / losses->ordered,
            100.0 * losses->first_choices / losses->ordered);
}

static void train(Model *model, const SampleSet *training, const SampleSet *held_out) {
    uint64_t seed = 1;
    size_t steps = sample_count(training) / BATCH + 1;
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        Losses seen = {0}, unseen = {0};
        for (size_t step = 0; step < steps; step++) {
            for (int i = 0; i < BATCH; i++)
                learn(training, random_next(&seed) % sample_count(training), model_weights(model),
                      model_gradients(model), &seen);
            model_step(model, 0.02F * (1 - ((float)epoch + (float)step / (float)steps) / EPOCHS));
        }
        for (size_t i = 0; i < sample_count(held_out); i++)
            learn(held_out, i, model_weights(model), NULL, &unseen);
        fprintf(stderr, "epoch %d", epoch + 1);
        print_losses("training", &seen, steps * BATCH);
        print_losses("held out", &unseen, sample_count(held_out));
        fputc('\n', stderr);
    }
}

/* For score_win_rate(): what the games' scores were really worth. */
static void print_calibration(const SampleSet *set) {
    enum { BANDS = 10 };
    double predicted[BANDS] = {0}, scored[BANDS] = {0}, count[BANDS] = {0};
    for (size_t i = 0; i < sample_count(set); i++) {
        const Sample *sample = sample_at(set, i);
        double rate = score_win_rate(sample->score);
        int band = min_int((int)(rate * BANDS), BANDS - 1);
        if (score_is_decisive(sample->score)) continue;
        predicted[band] += rate;
        scored[band] += sample->result;
        count[band]++;
    }
    for (int band = 0; band < BANDS; band++)
        if (count[band] > 0)
            fprintf(stderr, "win rate %.3f scored %.3f in %.0f positions\n",
                    predicted[band] / count[band], scored[band] / count[band], count[band]);
}

/* For game_remaining_moves(). */
static void print_game_lengths(const SampleSet *set) {
    for (int stones = 10; stones < 70; stones += 10) {
        int games_by_choices[RECORD_TRAINING_PLIES + 1] = {0}, games = 0, median = 0;
        for (size_t i = 0; i < sample_count(set); i++) {
            const Sample *sample = sample_at(set, i);
            if (sample->stones != stones || score_is_decisive(sample->score)) continue;
            games_by_choices[sample->choices_left]++;
            games++;
        }
        for (int shorter = 0; 2 * shorter < games;) shorter += games_by_choices[++median];
        if (games)
            fprintf(stderr, "after %d stones, a median of %.1f moves each need thought\n", stones,
                    median / 2.0);
    }
}

int main(int argc, char **argv) {
    static SampleSet training, held_out;
    for (int i = 1; i < argc; i++)
        if (!samples_load(argv[i], &training, &held_out)) return EXIT_FAILURE;
    if (!sample_count(&training) || !sample_count(&held_out)) {
        fputs("usage: fit GAMES... > weights.inc, with at least two games from selfplay\n", stderr);
        return EXIT_FAILURE;
    }
    fprintf(stderr, "%zu positions, and %zu held out\n", sample_count(&training),
            sample_count(&held_out));
    print_calibration(&training);
    print_game_lengths(&training);
    Model *model = model_create();
    if (!model) return EXIT_FAILURE;
    train(model, &training, &held_out);
    model_export(model, stdout);
    model_free(model);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
