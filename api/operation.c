#include "api/operation.h"

#include "api/names.h"
#include "api/op_move.h"
#include "api/op_review.h"
#include "api/op_solve.h"
#include "api/reply.h"
#include "api/version.h"
#include "engine/eval/kernels.h"
#include "engine/search/level.h"

bool operation_run(const Request *request, Call *call, Buffer *out, Problem *problem) {
    reply_heading(out, request);
    static bool (*const operations[])(const Request *, Call *, Buffer *,
                                      Problem *) = {op_move, op_solve, op_review};
    bool done = operations[request->operation](request, call, out, problem);
    return (done && !out->failed) || problem_out_of_memory(problem);
}

static void write_names(Buffer *out, const char *key, const char *const *names) {
    write_open_array(out, key);
    for (; *names; names++) write_string(out, NULL, *names);
    write_close_array(out);
}

void operation_info(const Settings *settings, Buffer *out) {
    write_open_object(out, NULL);
    write_string(out, "name", "gomokud");
    write_string(out, "version", GOMOKUD_VERSION);
    write_raw(out, "warnings", span_of("[]"));
    write_names(out, "rules", rule_names);
    write_names(out, "engines", engine_names);
    write_names(out, "grids", grid_names);
    write_string(out, "cpu_path", fastest_kernels()->name);
    write_open_object(out, "network");
    write_integer(out, "generation", network.generation);
    write_integer(out, "crc32", network.checksum);
    write_close_object(out);
    write_open_object(out, "limits");
    write_integer(out, "min_size", MIN_SIZE);
    write_integer(out, "max_size", MAX_SIZE);
    write_integer(out, "max_request_bytes", MAX_REQUEST_BYTES);
    write_integer(out, "max_batch_bytes", MAX_BATCH_BYTES);
    write_integer(out, "max_moves", MAX_GAME_MOVES);
    write_number(out, "max_review_nodes", settings->max_review_nodes, 0);
    write_number(out, "max_search_ms", settings->max_search_ms, 3);
    write_integer(out, "max_depth", MAX_DEPTH);
    write_integer(out, "max_threads", settings->max_threads);
    write_integer(out, "max_multipv", MAX_LINES);
    write_integer(out, "max_level", MAX_LEVEL);
    write_close_object(out);
    write_close_object(out);
}
