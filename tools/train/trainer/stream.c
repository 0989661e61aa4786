#include "tools/train/trainer/stream.h"

#include "engine/board/random.h"

enum { PERCENT_OF_PLIES = 50, MOST_ATTEMPTS = 1 << 20, TRIES_IN_A_TREE = 8 };

/* How much of a target comes from the next move's. Looking a few moves on corrects the search,
 * with far less noise than the game's result has. */
#define HINDSIGHT 0.88F

typedef struct {
    const char *path;
    int64_t games_so_far; /* of the wanted kind, in this file and those before it */
    off_t offset;
} Source;

struct Stream {
    StreamTerms terms;
    int64_t games;
    const char *path; /* of the game in hand */
    Record record;
    MainLine line;
    int played; /* of the main line, on the board and in the position */
    Position position;
    Board board;
    int source_count;
    Source sources[];
};

static bool is_wanted(const Stream *stream, const Record *record) {
    return record_is_held_out(record) == stream->terms.held_out;
}

static void count_game(void *stream, const Record *record) {
    ((Stream *)stream)->games += is_wanted(stream, record);
}

Stream *stream_open(const char *const *paths, int count, const StreamTerms *terms) {
    Stream *stream = calloc(1, sizeof *stream + (size_t)count * sizeof(Source));
    if (!stream) abort();
    stream->terms = *terms;
    stream->source_count = count;
    bool readable = true;
    for (int i = 0; readable && i < count; i++) {
        readable = record_walk_file(paths[i], count_game, stream);
        stream->sources[i] = (Source){paths[i], .games_so_far = stream->games};
    }
    if (readable && stream->games) return stream;
    if (readable)
        fputs("too few games: one pair in twenty is held out, and both parts are needed\n", stderr);
    free(stream);
    return NULL;
}

void stream_close(Stream *stream) { free(stream); }

int64_t stream_games(const Stream *stream) { return stream->games; }

/* Each file is read round and round, as often as its share of the games. */
static bool visit_next_game(Stream *stream) {
    int64_t lot = (int64_t)(random_next(&stream->terms.seed) % (uint64_t)stream->games);
    Source *source = stream->sources;
    while (source->games_so_far <= lot) source++;
    FILE *file = fopen(stream->path = source->path, "rb");
    bool found = false;
    for (int laps = 0; file && !found && laps < 2 && fseeko(file, source->offset, SEEK_SET) == 0;) {
        bool is_game = record_read_next(file, &stream->record) == READ_GAME;
        found = is_game && is_wanted(stream, &stream->record);
        source->offset = is_game ? ftello(file) : 0;
        laps += !is_game;
    }
    if (file) fclose(file);
    if (!found) {
        fprintf(stderr, "%s changed or vanished during training\n", source->path);
        return false;
    }
    record_main_line(&stream->record, &stream->line);
    stream->played = 0;
    stream->position = record_empty_board(&stream->record);
    board_setup(&stream->board, &stream->position);
    return true;
}

static float expected_score(const Step *step) {
    return 1 / (1 + expf((float)-step->score / SCORE_PER_LOGIT));
}

static float target_with_hindsight(const MainLine *line, int index) {
    const Step *step = line->steps[index];
    if (index + 1 == line->count || line->steps[index + 1]->move != step->best ||
        line->steps[index + 1]->bound == BOUND_NONE || score_is_decisive(step->score))
        return expected_score(step);
    return (1 - HINDSIGHT) * expected_score(step) +
           HINDSIGHT * (1 - target_with_hindsight(line, index + 1));
}

/* One of the steps that follow the main line's `index`. NULL if none was found. */
static const Step *pick_in_tree(Stream *stream, int index) {
    if (index + 1 == stream->line.count) return NULL;
    const Step *first = stream->line.steps[index] + 1;
    int count = (int)(stream->line.steps[index + 1] - first);
    for (int tries = 0; count && tries < TRIES_IN_A_TREE; tries++) {
        const Step *step = first + random_below(&stream->terms.seed, count);
        if (step->bound != BOUND_NONE && step->depth >= stream->terms.least_depth) return step;
    }
    return NULL;
}

/* Goes from the main line down to a step of its tree. */
static bool follow_branch(Stream *stream, const Step *step, Position *position) {
    Point path[MAX_BRANCH + 1] = {NO_POINT};
    for (const Step *on = stream->line.steps[stream->played - 1] + 1; on <= step; on++)
        path[on->branch] = on->move;
    for (int branch = 1; branch <= step->branch; branch++) {
        if (!record_allows(position, path[branch])) {
            fprintf(stderr, "%s: game %u has an impossible move\n", stream->path,
                    stream->record.header.number);
            return false;
        }
        position_play(position, path[branch]);
        board_make(&stream->board, path[branch]);
    }
    return true;
}

Board *stream_next(Stream *stream, Sighting *sighting) {
    uint64_t *seed = &stream->terms.seed;
    Board *board = &stream->board;
    while (board->ply > stream->played) board_undo(board);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (stream->played >= min_int(stream->line.count, RECORD_TRAINING_PLIES - 1)) {
            if (!visit_next_game(stream)) return NULL;
            continue;
        }
        int index = stream->played++;
        const Step *step = stream->line.steps[index];
        position_play(&stream->position, step->move);
        board_make(board, step->move);
        if (random_below(seed, 100) >= PERCENT_OF_PLIES) continue;
        if (random_below(seed, 1000) < 1000 * stream->terms.tree_share)
            step = pick_in_tree(stream, index);
        if (!step || step->bound == BOUND_NONE) continue;
        *sighting = (Sighting){
            .position = stream->position,
            .step = *step,
            .target =
                step->branch ? expected_score(step) : target_with_hindsight(&stream->line, index),
            .is_drawn = stream->record.header.status == STATUS_DRAW,
        };
        if (!follow_branch(stream, step, &sighting->position)) return NULL;
        for (int back = 0; back < 2; back++)
            sighting->recent[back] = board_recent_move(board, back + 1);
        return board;
    }
    fputs("the games hold no searched positions\n", stderr);
    return NULL;
}
