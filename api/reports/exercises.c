#include "api/reports/exercises.h"

enum { LEAST_PLIES = 5 };

Exercise exercise_of(const Game *game, const ReviewAnswer *answer, int index) {
    const Puzzle *puzzle = &answer->puzzles[index];
    Exercise exercise = {*puzzle, game->start, answer->verdicts[puzzle->ply - 1].best};
    for (int i = 0; i < puzzle->ply - 1; i++) position_play(&exercise.position, game->moves[i]);
    return exercise;
}

static bool winner_plays(const SearchLine *line, Point point) {
    for (int i = 0; i < line->length; i += 2)
        if (line->moves[i] == point) return true;
    return false;
}

/* Whether the later puzzle is the same win again: at the player's next turn, after moves that all
 * kept it, or with the same stones after a break. */
static bool continues(const ReviewAnswer *answer, const Puzzle *earlier, const Puzzle *later) {
    if ((later->ply - earlier->ply) % 2) return false;
    int ply = earlier->ply;
    while (ply < later->ply && score_mate(answer->verdicts[ply - 1].played) > 0) ply += 2;
    const SearchLine *first = &answer->verdicts[earlier->ply - 1].best,
                     *second = &answer->verdicts[later->ply - 1].best;
    return ply + 2 >= later->ply || winner_plays(first, second->moves[0]) ||
           winner_plays(second, first->moves[0]);
}

static void choose(Buffer *chosen, const Game *game, const ReviewAnswer *answer) {
    bool is_covered[MAX_GAME_MOVES]; /* its combination has been chosen */
    for (int i = 0; i < answer->puzzle_count; i++) {
        const Puzzle *puzzle = &answer->puzzles[i];
        is_covered[i] = false;
        for (int earlier = 0; earlier < i && !is_covered[i]; earlier++)
            is_covered[i] =
                is_covered[earlier] && continues(answer, &answer->puzzles[earlier], puzzle);
        if (is_covered[i] || puzzle->uniqueness != UNIQUENESS_UNIQUE) continue;
        Exercise exercise = exercise_of(game, answer, i);
        is_covered[i] = score_mate(exercise.solution.score) >= LEAST_PLIES;
        if (is_covered[i]) buffer_append(chosen, &exercise, sizeof exercise);
    }
}

void exercises_fill(Exercises *exercises, const Place *place, const ReviewedGame *review) {
    exercises_free(exercises);
    choose(&exercises->chosen, review->game, review->answer);
    if (place->file) buffer_append(&exercises->file, place->file, strlen(place->file) + 1);
    exercises->place = *place;
    exercises->place.file = exercises->file.data;
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Span text = buffer_span(&review->facts->texts[fact]);
        buffer_append(&exercises->facts.texts[fact], text.data, text.length);
    }
}

void exercises_free(Exercises *exercises) {
    buffer_free(&exercises->chosen);
    buffer_free(&exercises->file);
    facts_free(&exercises->facts);
}

Exercise exercises_at(const Exercises *exercises, size_t index) {
    Exercise exercise;
    memcpy(&exercise, exercises->chosen.data + index * sizeof exercise, sizeof exercise);
    return exercise;
}
