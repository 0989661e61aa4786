#include "api/batch/batch.h"

#include <math.h>
#include <pthread.h>

#include "api/memory/budget.h"
#include "api/operations/table.h"
#include "engine/clock/stopwatch.h"

enum { SLOTS_PER_WORKER = 32, KEPT_LINE_BYTES = 1 << 13, WINDOW_BYTES = 2 << 20 };

typedef struct {
    BatchResult result;
    bool ready;
} Slot;

struct Batch {
    BatchPlan plan;

    pthread_mutex_t input_mutex;
    int64_t taken;
    bool input_is_lost; /* for want of memory */
    bool has_ahead;
    Entry ahead; /* read only to know that there is more */

    pthread_mutex_t mutex;
    pthread_cond_t moved; /* the window did, or the batch was cut short */
    BatchTotals totals;
    bool writing;
    size_t waiting_bytes; /* of the results in the window */
    int slot_count;
    Slot slots[];
};

typedef struct {
    Entry entry;
    BatchResult result;
    Request request;
} Item;

Envelope batch_envelope(const json_t *query, const Settings *settings) {
    return (Envelope){&move_operation, query, settings, .in_batch = true};
}

static void free_result(BatchResult *result) {
    buffer_free(&result->text);
    buffer_free(&result->remarks);
    scorecard_free(&result->card);
    exercises_free(&result->exercises);
}

Batch *batch_create(const BatchPlan *plan, int workers) {
    int slot_count = SLOTS_PER_WORKER * workers;
    if (!plan->feed.state) return NULL;
    Batch *batch = calloc(1, sizeof *batch + (size_t)slot_count * sizeof(Slot));
    if (!batch) {
        plan->feed.close(plan->feed.state);
        return NULL;
    }
    batch->plan = *plan;
    json_incref((json_t *)plan->envelope.query);
    batch->totals.next_index = plan->skip;
    batch->slot_count = slot_count;
    pthread_mutex_init(&batch->input_mutex, NULL);
    pthread_mutex_init(&batch->mutex, NULL);
    pthread_cond_init(&batch->moved, NULL);
    return batch;
}

void batch_free(Batch *batch) {
    if (!batch) return;
    for (int i = 0; i < batch->slot_count; i++) free_result(&batch->slots[i].result);
    entry_free(&batch->ahead);
    batch->plan.feed.close(batch->plan.feed.state);
    json_decref((json_t *)batch->plan.envelope.query);
    pthread_mutex_destroy(&batch->input_mutex);
    pthread_mutex_destroy(&batch->mutex);
    pthread_cond_destroy(&batch->moved);
    free(batch);
}

BatchTotals batch_totals(Batch *batch) {
    pthread_mutex_lock(&batch->mutex);
    BatchTotals totals = batch->totals;
    totals.cut_short |= totals.lacked_memory;
    pthread_mutex_unlock(&batch->mutex);
    return totals;
}

/* Called with the input's mutex held. */
static bool read_entry(Batch *batch, Entry *entry) {
    const Feed *feed = &batch->plan.feed;
    bool found = false;
    unsigned shortages = memory_shortages();
    while (!batch->input_is_lost && (found = feed->next(feed->state, entry)) &&
           batch->taken < batch->plan.skip)
        batch->taken++;
    batch->input_is_lost |= memory_shortages() != shortages;
    return found && !batch->input_is_lost;
}

/* With no item it only looks, so that a batch whose workers leave is known to be finished. */
static bool take_item(Batch *batch, Item *item) {
    pthread_mutex_lock(&batch->input_mutex);
    bool found = batch->has_ahead || read_entry(batch, item ? &item->entry : &batch->ahead);
    if (item && batch->has_ahead) {
        entry_free(&item->entry);
        item->entry = batch->ahead;
        batch->ahead = (Entry){0};
    }
    batch->has_ahead = found && !item;
    if (item && found) item->result.index = batch->taken++;
    bool is_lost = batch->input_is_lost;
    pthread_mutex_unlock(&batch->input_mutex);
    if (found) return true;
    pthread_mutex_lock(&batch->mutex);
    batch->totals.is_exhausted = true;
    batch->totals.lacked_memory |= is_lost;
    pthread_mutex_unlock(&batch->mutex);
    return false;
}

static bool has_slot(const Batch *batch, int64_t index) {
    int64_t ahead = index - batch->totals.next_index;
    return !ahead || (ahead < batch->slot_count && batch->waiting_bytes < WINDOW_BYTES);
}

static bool wait_for_slot(Batch *batch, const BatchWorker *worker, int64_t index) {
    pthread_mutex_lock(&batch->mutex);
    while (!batch->totals.cut_short && !has_slot(batch, index)) {
        if (worker->rest) worker->rest(worker->call.host.context);
        pthread_cond_wait(&batch->moved, &batch->mutex);
    }
    bool going = !batch->totals.cut_short;
    pthread_mutex_unlock(&batch->mutex);
    return going;
}

static bool read_request(Request *request, Entry *entry, Envelope envelope) {
    Span text = buffer_span(&entry->text);
    if (entry->format == FORMAT_JSON)
        return request_read_json(request, text, entry->outline, &envelope, &entry->problem);
    if (entry->format == FORMAT_RECORD) envelope.record = &entry->record;
    return request_read_bare(request, envelope.record ? "record" : "moves", text, &envelope,
                             &entry->problem);
}

static bool read_item(const BatchPlan *plan, Item *item) {
    Entry *entry = &item->entry;
    memset(&item->request, 0, offsetof(Request, question));
    if (entry->problem.kind || !read_request(&item->request, entry, plan->envelope)) return false;
    if (!plan->report->write_review || item->request.operation == &review_operation) return true;
    return problem_set(&entry->problem, PROBLEM_CONTRADICTION, "/op",
                       "Only a review can be written as %s.", plan->report->name);
}

static void write_remarks(Buffer *out, const Place *place, const Warnings *warnings,
                          const Problem *problem) {
    for (const char *warning = NULL; warnings && (warning = warnings_next(warnings, warning));)
        buffer_printf(out, "gomokud: %s\n", warning);
    if (!problem->kind) return;
    buffer_append_text(out, "gomokud: ");
    if (!place->is_alone) place_describe(out, place);
    buffer_printf(out, "%s%s\n", place->is_alone ? "" : ": ", problem->detail);
}

static void run_item(const BatchPlan *plan, const BatchWorker *worker, Item *item) {
    Entry *entry = &item->entry;
    BatchResult *result = &item->result;
    Request *request = &item->request;
    const Report *report = plan->report;
    Place place = {result->index, entry->line,
                   entry->format == FORMAT_RECORD ? entry->record.number : 0,
                   entry->file.length ? entry->file.data : NULL, entry->is_alone};
    const char *header = place.index == 0 && report->header ? report->header : "";
    Call call = worker->call;
    call.arrived = now_ms();
    if (!place.is_alone) call.on_progress = NULL;
    result->text.length = result->remarks.length = 0;
    result->is_alone = place.is_alone;
    buffer_append_text(&result->text, header);
    Gleanings kept = {plan->keeps_scorecards && !place.is_alone ? &result->card : NULL,
                      plan->keeps_exercises ? &result->exercises : NULL};
    result->failed =
        !read_item(plan, item) ||
        !operation_report(report, &place, request, &call, &result->text, &kept, &entry->problem);
    if (worker->count_nodes) worker->count_nodes(call.host.context, call.effort.nodes);
    if (result->failed) {
        scorecard_free(&result->card);
        exercises_free(&result->exercises);
        buffer_free(&result->text);
        buffer_append_text(&result->text, header);
        report->write_failure(&result->text, &place, buffer_span(&request->id), &entry->problem);
    }
    bool tells_warnings = place.is_alone && !result->failed && report->write_review;
    write_remarks(&result->remarks, &place, tells_warnings ? &request->warnings : NULL,
                  &entry->problem);
    request_free(request);
}

/* Called, and returns, with the mutex held. */
static void write_ready_results(Batch *batch, const BatchWorker *worker) {
    BatchTotals *totals = &batch->totals;
    batch->writing = true;
    for (Slot *slot; !totals->cut_short &&
                     (slot = &batch->slots[totals->next_index % batch->slot_count])->ready;) {
        pthread_mutex_unlock(&batch->mutex);
        size_t bytes = slot->result.text.length;
        bool is_whole = !slot->result.text.failed;
        bool written = is_whole && worker->write(worker->call.host.context, &slot->result);
        if (slot->result.text.capacity > KEPT_LINE_BYTES) free_result(&slot->result);
        pthread_mutex_lock(&batch->mutex);
        slot->ready = false;
        batch->waiting_bytes -= bytes;
        totals->lacked_memory |= !is_whole;
        totals->next_index += written;
        totals->failed += written && slot->result.failed;
        totals->cut_short |= !written;
        pthread_cond_broadcast(&batch->moved);
    }
    batch->writing = false;
}

/* Swaps buffers with the slot, so that none is allocated per line. */
static void deliver(Batch *batch, const BatchWorker *worker, Item *item) {
    pthread_mutex_lock(&batch->mutex);
    Slot *slot = &batch->slots[item->result.index % batch->slot_count];
    BatchResult spare = slot->result;
    *slot = (Slot){item->result, true};
    batch->waiting_bytes += item->result.text.length;
    item->result = spare;
    if (!batch->writing) write_ready_results(batch, worker);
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
    while (take_item(batch, &item) && wait_for_slot(batch, worker, item.result.index)) {
        /* The first poll waits for a core, so that the request's clock starts only once it has one.
         */
        bool cancelled = host->poll(host->context, INFINITY);
        if (!cancelled) run_item(&batch->plan, worker, &item);
        if (cancelled || host->poll(host->context, INFINITY)) {
            cut_short(batch);
            break;
        }
        deliver(batch, worker, &item);
        if (worker->should_leave && worker->should_leave(host->context)) {
            take_item(batch, NULL);
            break;
        }
    }
    entry_free(&item.entry);
    free_result(&item.result);
}
