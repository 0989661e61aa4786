#include "api/reports/report.h"

#include <inttypes.h>

void place_describe(Buffer *out, const Place *place) {
    if (place->file) buffer_append_text(out, place->file);
    if (place->file && !place->game_number) return;
    buffer_printf(out, "%sgame %" PRId64, place->file ? ", " : "",
                  place->game_number ? place->game_number : place->index + 1);
}

bool verdict_finds_fault(const Verdict *verdict) {
    return verdict->judgement >= JUDGED_INACCURACY && verdict->judgement <= JUDGED_MISSED_WIN;
}
