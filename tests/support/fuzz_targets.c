#include "tests/support/fuzz_targets.h"

#include "api/batch/splitter.h"
#include "api/formats/collection.h"
#include "api/formats/table.h"
#include "api/operations/convert.h"
#include "api/operations/read.h"
#include "api/operations/table.h"
#include "api/reports/additions.h"
#include "api/text/text.h"
#include "api/text/writer.h"
#include "server/gomocup/protocol.h"

static void require(bool promise) {
    if (!promise) abort();
}

static void require_json(Buffer *out) {
    json_t *value =
        json_loadb(out->data, out->length, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
    require(value != NULL);
    json_decref(value);
    buffer_free(out);
}

static void require_clear(const Problem *problem, Span id) {
    Buffer out = {0};
    require(problem->kind && problem->kind != PROBLEM_OUT_OF_MEMORY && problem->detail[0]);
    problem_write(&out, NULL, problem, id);
    require_json(&out);
}

static bool cancel(void *context, double deadline) {
    (void)context, (void)deadline;
    return true;
}

static bool no_core(void *context) {
    (void)context;
    return false;
}

static const Host impatient_host = {.poll = cancel, .borrow_core = no_core};

void fuzz_request(Span input) {
    Settings settings = SETTINGS_DEFAULTS;
    Engine *engine = engine_create(
        &(EngineOptions){.private_table_bytes = 1, .shared_table_bytes = 1, .review_nodes = 300},
        NULL);
    require(engine != NULL);
    for (int i = 0; i < OPERATION_COUNT; i++) {
        Request request;
        Problem problem = {0};
        Buffer out = {0};
        write_open_object(&out, NULL);
        if (request_read(&request, input, &(Envelope){operations[i], .settings = &settings},
                         &problem))
            operation_reply(
                &request, &(Call){.engine = engine, .settings = &settings, .host = impatient_host},
                &out, &problem);
        write_close_object(&out);
        if (problem.kind) require_clear(&problem, buffer_span(&request.id));
        else require_json(&out);
        buffer_free(&out);
        request_free(&request);
    }
    engine_destroy(engine);
}

typedef struct {
    Span rest;
    size_t step;
} Drip;

static size_t drip(void *context, char *bytes, size_t room) {
    Drip *source = context;
    size_t count =
        (size_t)fmin((double)source->rest.length, fmin((double)source->step, (double)room));
    memcpy(bytes, source->rest.data, count);
    source->rest = span_from(source->rest, count);
    return count;
}

/* How the bytes arrive must make no difference. */
void fuzz_batch(Span input) {
    for (int by_lines = 0; by_lines < 2; by_lines++) {
        Splitter whole = splitter_open((Source){&(Drip){input, SIZE_MAX}, drip}, by_lines);
        Splitter dripped = splitter_open((Source){&(Drip){input, 1}, drip}, by_lines);
        Piece a, b;
        for (size_t count = 0; splitter_next(&whole, &a); count++) {
            require(count < input.length && splitter_next(&dripped, &b));
            require(a.line == b.line && a.problem.kind == b.problem.kind &&
                    a.text.length == b.text.length);
            require(memcmp(a.text.data, b.text.data, a.text.length) == 0);
            if (by_lines || a.problem.kind) continue;
            JsonOutline alone = json_outline_of(a.text);
            require(a.outline.first_nul == alone.first_nul);
            require(alone.first_nul ||
                    (a.outline.cost == alone.cost && a.outline.length == alone.length));
        }
        require(!splitter_next(&dripped, &b));
        splitter_free(&whole);
        splitter_free(&dripped);
    }
}

static void require_printable(const Buffer *text) {
    Buffer copy = {0};
    require(text_append_printable(&copy, buffer_span(text), false) && copy.length == text->length);
    buffer_free(&copy);
}

static void require_same(const Record *a, const Record *b) {
    require(a->problem.kind == b->problem.kind && a->game.move_count == b->game.move_count);
    require(!memcmp(a->game.moves, b->game.moves, (size_t)a->game.move_count * sizeof(Point)));
}

static bool never(void *context) {
    (void)context;
    return false;
}

/* Empty if no game could be converted. */
static Buffer converted(Span input, TreeForm form) {
    Conversion conversion = {.form = form};
    Problem problem = {0};
    Buffer out = {0};
    if (conversion_run(&conversion, input, NULL, never, NULL, &problem))
        buffer_append(&out, conversion.out.data, conversion.out.length);
    else require_clear(&problem, span_of(""));
    conversion_free(&conversion);
    return out;
}

/* Whatever is written can be read back, and is then written as it was the time before. */
static void fuzz_conversions(Span input) {
    for (TreeForm form = 0; form < FORM_COUNT; form++) {
        Buffer first = converted(input, form);
        if (!first.length) continue;
        Buffer second = converted(buffer_span(&first), form);
        Buffer third = converted(buffer_span(&second), form);
        require(second.length && third.length);
        require(form == FORM_JSON || span_equals(buffer_span(&second), buffer_span(&third)));
        if (form == FORM_JSON) require_json(&first);
        buffer_free(&first);
        buffer_free(&second);
        buffer_free(&third);
    }
}

/* The format reads the input whether or not it would recognise it, and then the one that does. */
static void fuzz_file(Span input, const Format *format) {
    FileTerms terms = {15, .player = NOBODY, .use = USE_ALL};
    Span forced_bytes = input, whole_bytes = input;
    Collection forced = {{stream_open(source_of(&forced_bytes)), .terms = terms}, .format = format};
    Collection whole = collection_open(stream_open(source_of(&whole_bytes)), terms);
    Collection dripped = collection_open(stream_open((Source){&(Drip){input, 1}, drip}), terms);
    Record record = {0}, twin = {0};
    while (collection_next(&forced, &record)) require(forced.count <= (int64_t)input.length + 1);
    while (collection_next(&whole, &record)) {
        require(whole.count <= (int64_t)input.length + 1 && collection_next(&dripped, &twin));
        require_same(&record, &twin);
        additions_remove(&record.tree);
        for (Fact fact = 0; fact < FACT_COUNT; fact++) require_printable(&record.facts.texts[fact]);
        record.game.start.rule = record.rule == NO_RULE ? RULE_FREESTYLE : (Rule)record.rule;
        if (record.problem.kind || !game_check(&record.game, NULL, &record.problem))
            require_clear(&record.problem, span_of(""));
    }
    record_free(&record);
    record_free(&twin);
    collection_close(&forced);
    collection_close(&whole);
    collection_close(&dripped);
    fuzz_conversions(input);
}

void fuzz_move_text(Span input) { fuzz_file(input, &move_text_format); }
void fuzz_psq(Span input) { fuzz_file(input, &psq_format); }
void fuzz_sgf(Span input) { fuzz_file(input, &sgf_format); }
void fuzz_json_tree(Span input) { fuzz_file(input, &json_tree_format); }
void fuzz_renlib(Span input) { fuzz_file(input, &renlib_format); }
void fuzz_pos(Span input) { fuzz_file(input, &pos_format); }
void fuzz_rif(Span input) { fuzz_file(input, &rif_format); }
void fuzz_sav(Span input) { fuzz_file(input, &sav_format); }
void fuzz_bdt(Span input) { fuzz_file(input, &bdt_format); }
void fuzz_contest(Span input) { fuzz_file(input, &contest_format); }
void fuzz_link(Span input) { fuzz_file(input, &link_format); }
void fuzz_csv(Span input) { fuzz_file(input, &csv_format); }

void fuzz_gomocup(Span input) {
    Protocol protocol;
    Engine *engine = engine_create(&(EngineOptions){.plays_one_game = true}, NULL);
    require(engine != NULL);
    protocol_init(&protocol, engine, impatient_host);
    protocol.brain.seed = 0;
    while (input.length && !protocol.ended) {
        protocol.brain.info.max_memory = 1;
        protocol.out.length = 0;
        protocol_line(&protocol, text_take_line(&input));
        const Buffer *out = &protocol.out;
        /* Any lines before the one reply are messages. */
        require(!out->length || out->data[out->length - 1] == '\n');
        for (Span rest = buffer_span(out); rest.length;)
            require(text_starts_with(text_take_line(&rest), "MESSAGE ") || !rest.length);
        PointSet both = protocol.brain.position.stones[BLACK];
        set_intersect(&both, &protocol.brain.position.stones[WHITE]);
        require(set_is_empty(&both));
    }
    protocol_free(&protocol);
    engine_destroy(engine);
}
