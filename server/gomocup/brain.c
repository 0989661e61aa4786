#include "server/gomocup/brain.h"

#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"

enum {
    DEFAULT_TURN_MS = 5000,
    DEFAULT_TABLE_BYTES = 32 << 20,
    PROGRAM_BYTES = 8 << 20,
    PIPE_OVERHEAD_MS = 1,
};

void brain_init(Brain *brain, Engine *engine, Host host) {
    *brain = (Brain){.seed = (uint64_t)(now_ms() * 1e6),
                     .host = host,
                     .engine = engine,
                     .info = {.timeout_turn = NAN, .time_left = NAN}};
}

void brain_play(Brain *brain, Point move) {
    position_play(&brain->position, move);
    brain->recent[1] = brain->recent[0];
    brain->recent[0] = move;
}

const char *brain_apply_rule(Brain *brain) {
    enum { EXACTLY_FIVE = 1, CONTINUOUS = 2, RENJU = 4, CARO = 8 };
    if (brain->info.rule < 0 || brain->info.rule >= RENJU + CARO)
        return "unknown rule; use 0, 1, 4, 8 or 9";
    int code = (int)brain->info.rule;
    if (code == CONTINUOUS && brain->speaks_yixin) code = RENJU;
    if (code & CONTINUOUS) return "continuous games are not supported";
    Rule rule = code & RENJU          ? RULE_RENJU
                : code & CARO         ? (code & EXACTLY_FIVE ? RULE_CARO : RULE_CARO6)
                : code & EXACTLY_FIVE ? RULE_STANDARD
                                      : RULE_FREESTYLE;
    brain->position.rule = rule;
    return NULL;
}

static Timing timing_of(const BrainInfo *info) {
    Clock clock = {.increment = fmax(info->time_increment, 0), .turn_limit = info->timeout_turn};
    clock.time_left =
        isnan(info->time_left) && info->timeout_match > 0 ? info->timeout_match : info->time_left;
    clock.has_time_left = clock.time_left < NO_TIME_LIMIT;
    clock.has_turn_limit = !isnan(clock.turn_limit);
    if (clock.has_time_left) clock.overhead = PIPE_OVERHEAD_MS;
    Timing timing = {.given = clock.has_time_left || clock.has_turn_limit,
                     .clock = clock,
                     .control = TIME_CONTROL_DEFAULTS};
    /* Fast games are common here, and a floor of 100 ms would spend them in a few moves. */
    timing.control.min_time = 0;
    return timing;
}

MoveQuestion brain_question(const Brain *brain) {
    const BrainInfo *info = &brain->info;
    MoveQuestion question = {
        .position = brain->position,
        .limits = {.nodes = (int64_t)fmin(fmax(info->max_node, 0), 1e18),
                   .depth = (int)fmin(fmax(info->max_depth, 0), MAX_DEPTH)},
        .timing = timing_of(info),
        .chooser = brain->one_ply ? CHOOSER_FS05 : CHOOSER_SEARCH,
        .level = fmin(fmax(info->level, 0), MAX_LEVEL),
        .threads = (int)fmin(fmax(info->thread_num, 1), MAX_THREADS),
        .recent = {brain->recent[0], brain->recent[1]},
    };
    /* A level must not grow stronger by remembering earlier searches. */
    question.table = question.level > 0 || info->clear_hash > 0 ? TABLE_PRIVATE : TABLE_SHARED;
    if (!question.timing.given && !question.limits.nodes && !question.limits.depth)
        question.limits = (Limits){.has_time = true, .time_ms = DEFAULT_TURN_MS};
    return question;
}

static size_t table_bytes(const BrainInfo *info) {
    double bytes =
        info->max_memory > 0 ? fmax(info->max_memory - PROGRAM_BYTES, 1) : MAX_TABLE_BYTES;
    if (info->hash_size > 0) bytes = fmin(bytes, info->hash_size * 1024);
    else if (info->max_memory <= 0) bytes = DEFAULT_TABLE_BYTES;
    return (size_t)fmin(fmax(bytes, 1), MAX_TABLE_BYTES);
}

const char *brain_move(Brain *brain, MoveQuestion question, double asked, MoveAnswer *answer) {
    const char *error = brain_apply_rule(brain);
    if (error) return error;
    question.position.rule = brain->position.rule;
    if (question.level > 0 && !brain->one_ply) question.seed = (int64_t)random_next(&brain->seed);
    engine_limit_tables(brain->engine, table_bytes(&brain->info));
    Occasion occasion = {.host = brain->host, .asked_at = asked};
    if (engine_move(brain->engine, &question, &occasion, answer) != ANSWERED)
        return "out of memory";
    return answer->move ? NULL : "there is no legal move";
}

const char *brain_opening_turn(Brain *brain, ProtocolKind kind, const Action *turns, int count,
                               double asked, Action *action) {
    const char *error = brain_apply_rule(brain);
    if (error) return error;
    const OpeningProtocol *protocol = &opening_protocols[kind];
    if (!protocol_fits_size(protocol, brain->position.size))
        return "this opening needs an odd size";
    OpeningQuestion question = {opening_start(protocol, brain->position.size, brain->position.rule),
                                brain_question(brain)};
    for (int i = 0; i < count; i++)
        if (opening_act(&question.opening, &turns[i]).fault)
            return "those stones are against the opening's rules";
    question.terms.skips_rates = true;
    question.terms.seed = (int64_t)random_next(&brain->seed);
    engine_limit_tables(brain->engine, table_bytes(&brain->info));
    Occasion occasion = {.host = brain->host, .asked_at = asked};
    OpeningAnswer answer;
    if (engine_opening(brain->engine, &question, &occasion, &answer) != ANSWERED)
        return "out of memory";
    opening_act(&question.opening, &answer.action);
    brain->position = question.opening.position;
    *action = answer.action;
    return NULL;
}
