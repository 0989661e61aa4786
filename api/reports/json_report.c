/* One line of JSON for each result. */
#include "api/reports/report.h"
#include "api/text/writer.h"

void json_report_open_line(Buffer *out, const Place *place) {
    write_open_object(out, NULL);
    if (place->is_alone) return;
    write_integer(out, "index", place->index);
    if (place->file) write_string(out, "file", place->file);
    if (place->game_number) write_integer(out, "game_number", place->game_number);
}

static void write_failure(Buffer *out, const Place *place, Span id, const Problem *problem) {
    json_report_open_line(out, place);
    if (place->line) write_integer(out, "line", place->line);
    if (id.length) write_raw(out, "id", id);
    problem_write(out, "error", problem, id);
    buffer_append_text(out, "}\n");
}

const Report json_report = {"json", "application/x-ndjson", .write_failure = write_failure};
