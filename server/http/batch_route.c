#include "server/http/batch_route.h"

#include "api/operations/table.h"
#include "server/http/batch_workers.h"
#include "server/http/media.h"
#include "server/http/query.h"

static void create_batch(Exchange *exchange, Problem *problem) {
    const Options *options = exchange->server->options;
    Envelope *envelope = &exchange->envelope;
    *envelope = batch_envelope(query_read(exchange->connection, problem), &options->settings);
    envelope->file.charset = media_charset(exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE));
    BatchTerms terms;
    if (problem->kind || !request_read_batch_terms(envelope, &terms, problem)) return;
    MediaOffer offer = {json_report.media_type,
                        .has_reports = terms.operation == &review_operation};
    const Report *wanted =
        media_choose(exchange_header_list(exchange, MHD_HTTP_HEADER_ACCEPT), offer, problem).report;
    if (problem->kind) return;
    exchange->report = wanted ? wanted : &json_report;
    terms.file.use = envelope->file.use = report_file_use(wanted);
    exchange->unread = buffer_span(&exchange->body);
    BatchPlan plan = {feed_open(source_of(&exchange->unread), &terms), *envelope, exchange->report,
                      .skip = 0};
    if (!(exchange->batch = batch_create(&plan, options->workers))) problem_out_of_memory(problem);
}

/* curl localhost:8080/v1/batch --data-binary @requests.jsonl */
void batch_route_handle(Exchange *exchange) {
    Problem problem = {0};
    create_batch(exchange, &problem);
    if (exchange->batch && exchange_find_client(exchange, &problem)) {
        exchange_open_stream(exchange, exchange->report->media_type);
        if (batch_workers_start(exchange, &problem)) return;
    }
    exchange_refuse(exchange, &problem);
}
