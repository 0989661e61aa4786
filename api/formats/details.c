#include "api/formats/details.h"

#include "api/text/text.h"

void details_add(RecordReader *reader, const char *name, Span value) {
    if (!value.length || reader->is_passing_over) return;
    Buffer line = {0};
    buffer_printf(&line, "%s: ", name);
    buffer_append(&line, value.data, value.length);
    record_add_text(reader, TREE_ROOT, "GC", buffer_span(&line));
    buffer_free(&line);
}

const char *result_of_score(Span score) {
    double number = -1;
    if (text_is(score, "0,5")) number = 0.5; /* as a spreadsheet with decimal commas has it */
    else if (!text_to_number(score, &number)) return NULL;
    return number == 1 ? "1-0" : number == 0 ? "0-1" : number == 0.5 ? "1/2-1/2" : NULL;
}
