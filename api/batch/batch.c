#include "api/batch/batch.h"

#include <math.h>
#include <pthread.h>

#include "api/operations/read.h"
#include "api/operations/table.h"
#include "api/text/writer.h"
#include "engine/clock/stopwatch.h"

enum { SLOTS_PER_WORKER = 32, KEPT_LINE_BYTES = 1 << 15 };

typedef struct {
    Buffer line;
    bool ready, failed;
} Slot;

struct Batch {
    Envelope envelope;
    json_t *query;
    int64_t skip;

    pthread_mutex_t input_mutex;
    Splitter splitter;
    int64_t taken;

    pthread_mutex_t mutex;
    pthread_cond_t moved; /* the window did, or the batch was cut short */
    BatchTotals totals;
    bool writing;
    int slot_count;
    Slot slots[];
};

typedef struct {
    int64_t index;
    Piece piece;
    Buffer text;
    Slot result;
    Request request;
} Item;

Batch *batch_create(Source source, json_t *query, const Settings *settings, int workers,
                    int64_t skip, Problem *problem) {
    Envelope envelope = {
        .operation = &move_operation, .query = query, .settings = settings, .in_batch = true};
    bool by_lines = false;
    if (!request_check_batch_defaults(&envelope, &by_lines, problem)) return NULL;
    int slot_count = SLOTS_PER_WORKER * workers;
    Batch *batch = calloc(1, sizeof *batch + (size_t)slot_count * sizeof(Slot));
    if (!batch) {
        problem_out_of_memory(problem);
        return NULL;
    }
    batch->envelope = envelope;
    batch->query = json_incref(query);
    batch->totals.next_index = batch->skip = skip;
    batch->splitter = splitter_open(source, by_lines);
    batch->slot_count = slot_count;
    pthread_mutex_init(&batch->input_mutex, NULL);
    pthread_mutex_init(&batch->mutex, NULL);
    pthread_cond_init(&batch->moved, NULL);
    return batch;
}

void batch_free(Batch *batch) {
    if (!batch) return;
    for (int i = 0; i < batch->slot_count; i++) buffer_free(&batch->slots[i].line);
    splitter_free(&batch->splitter);
    json_decref(batch->query);
    pthread_mutex_destroy(&batch->input_mutex);
    pthread_mutex_destroy(&batch->mutex);
    pthread_cond_destroy(&batch->moved);
    free(batch);
}

BatchTotals batch_totals(Batch *batch) {
    pthread_mutex_lock(&batch->mutex);
    BatchTotals totals = batch->totals;
    pthread_mutex_unlock(&batch->mutex);
    return totals;
}

bool batch_reads_lines(const Batch *batch) { return batch->splitter.by_lines; }

void batch_write_failure(Buffer *out, int64_t index, int64_t line, Span id,
                         const Problem *problem) {
    write_open_object(out, NULL);
    write_integer(out, "index", index);
    if (line) write_integer(out, "line", line);
    if (id.length) write_raw(out, "id", id);
    problem_write(out, "error", problem, id);
    buffer_append_text(out, "}\n");
}

static bool take_item(Batch *batch, Item *item) {
    bool found = false;
    pthread_mutex_lock(&batch->input_mutex);
    while ((found = splitter_next(&batch->splitter, &item->piece)) && batch->taken < batch->skip)
        batch->taken++;
    item->index = batch->taken;
    batch->taken += found;
    item->text.length = 0;
    if (found) buffer_append(&item->text, item->piece.text.data, item->piece.text.length);
    pthread_mutex_unlock(&batch->input_mutex);
    return found;
}

static bool wait_for_slot(Batch *batch, const BatchWorker *worker, int64_t index) {
    pthread_mutex_lock(&batch->mutex);
    while (!batch->totals.cut_short && index >= batch->totals.next_index + batch->slot_count) {
        if (worker->rest) worker->rest(worker->call.host.context);
        pthread_cond_wait(&batch->moved, &batch->mutex);
    }
    bool going = !batch->totals.cut_short;
    pthread_mutex_unlock(&batch->mutex);
    return going;
}

static void run_item(const Batch *batch, const BatchWorker *worker, Item *item) {
    Problem *problem = &item->piece.problem;
    Request *request = &item->request;
    Buffer *out = &item->result.line;
    Call call = worker->call;
    call.arrived = now_ms();
    request->id = request->warnings.sentences = (Buffer){0};
    out->length = 0;
    if (item->text.failed) problem_out_of_memory(problem);
    if (!problem->kind &&
        request_read_batch_item(request, buffer_span(&item->text), batch->splitter.by_lines,
                                &batch->envelope, problem)) {
        write_open_object(out, NULL);
        write_integer(out, "index", item->index);
        operation_reply(request, &call, out, problem);
        buffer_append_text(out, "}\n");
    }
    if (worker->count_nodes) worker->count_nodes(call.host.context, call.effort.nodes);
    item->result.failed = problem->kind != PROBLEM_NONE;
    if (item->result.failed) {
        buffer_free(out);
        batch_write_failure(out, item->index, item->piece.line, buffer_span(&request->id), problem);
    }
    request_free(request);
}

/* Called, and returns, with the mutex held. */
static void write_ready_lines(Batch *batch, const BatchWorker *worker) {
    BatchTotals *totals = &batch->totals;
    batch->writing = true;
    for (Slot *slot; !totals->cut_short &&
                     (slot = &batch->slots[totals->next_index % batch->slot_count])->ready;) {
        pthread_mutex_unlock(&batch->mutex);
        bool written = !slot->line.failed &&
                       worker->write(worker->call.host.context, buffer_span(&slot->line));
        if (slot->line.capacity > KEPT_LINE_BYTES) buffer_free(&slot->line);
        pthread_mutex_lock(&batch->mutex);
        slot->ready = false;
        totals->next_index += written;
        totals->failed += written && slot->failed;
        totals->cut_short |= !written;
        pthread_cond_broadcast(&batch->moved);
    }
    batch->writing = false;
}

/* Swaps buffers with the slot, so that none is allocated per line. */
static void deliver(Batch *batch, const BatchWorker *worker, Item *item) {
    pthread_mutex_lock(&batch->mutex);
    Slot *slot = &batch->slots[item->index % batch->slot_count], spare = *slot;
    *slot = item->result;
    slot->ready = true;
    item->result = spare;
    if (!batch->writing) write_ready_lines(batch, worker);
    pthread_mutex_unlock(&batch->mutex);
}

static void cut_short(Batch *batch) {
    pthread_mutex_lock(&batch->mutex);
    batch->totals.cut_short = true;
    pthread_cond_broadcast(&batch->moved);
    pthread_mutex_unlock(&batch->mutex);
}

void batch_work(Batch *batch, const BatchWorker *worker) {
    const Host *host = &worker->call.host;
    Item item = {0};
    while (take_item(batch, &item) && wait_for_slot(batch, worker, item.index)) {
        /* The first poll waits for a core, so that the request's clock starts only once it has one.
         */
        bool cancelled = host->poll(host->context, INFINITY);
        if (!cancelled) run_item(batch, worker, &item);
        if (cancelled || host->poll(host->context, INFINITY)) {
            cut_short(batch);
            break;
        }
        deliver(batch, worker, &item);
    }
    buffer_free(&item.text);
    buffer_free(&item.result.line);
}
