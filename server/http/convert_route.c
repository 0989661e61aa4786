#include "server/http/convert_route.h"

#include "api/operations/convert.h"
#include "server/http/jobs.h"
#include "server/http/media.h"
#include "server/http/query.h"

static bool should_stop(void *job) {
    Host host = job_call(job).host;
    return host.poll(host.context, INFINITY);
}

/* A large tree takes long enough to hold up the other connections of an I/O thread. */
static void convert(Job *job) {
    Exchange *exchange = job->exchange;
    Conversion conversion = {(TreeForm)exchange->form, exchange->envelope.file,
                             .keeps_places = true};
    Problem problem = {0};
    if (should_stop(job)) problem_stopping(&problem);
    else
        conversion_run(&conversion, buffer_span(&exchange->body), exchange->envelope.query,
                       should_stop, job, &problem);
    exchange_drop_body(exchange);
    job_leave(job, &problem);
    if (problem.kind) {
        exchange_refuse(exchange, &problem);
    } else {
        exchange->warnings = conversion.warnings;
        conversion.warnings = (Warnings){0};
        exchange_answer(exchange, MHD_HTTP_OK, form_media_types[conversion.form], &conversion.out);
    }
    conversion_free(&conversion);
}

/* curl localhost:8080/v1/convert -H 'Accept: application/x-go-sgf' --data-binary @openings.lib */
void convert_route_handle(Exchange *exchange) {
    Problem problem = {0};
    exchange->envelope = (Envelope){
        .query = query_read(exchange->connection, &problem),
        .file.charset = media_charset(exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE))};
    exchange->form = media_pick(exchange_header_list(exchange, MHD_HTTP_HEADER_ACCEPT),
                                form_media_types, &problem);
    if (!problem.kind) job_start_in_slot(exchange, PRIORITY_INTERACTIVE, convert, &problem);
    if (problem.kind) exchange_refuse(exchange, &problem);
}
