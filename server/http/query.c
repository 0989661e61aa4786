#include "server/http/query.h"

#include "api/memory/budget.h"
#include "api/text/text.h"

typedef struct {
    json_t *object;
    Problem *problem;
} QueryReader;

static enum MHD_Result add_option(void *context, enum MHD_ValueKind kind, const char *key,
                                  size_t key_length, const char *value, size_t value_length) {
    (void)kind;
    QueryReader *reader = context;
    if (!key_length && !value_length) return MHD_YES;
    if (!reader->object) reader->object = json_object();
    Excerpt shown = text_excerpt((Span){key, key_length});
    if (json_object_get(reader->object, key))
        problem_set(reader->problem, PROBLEM_REPEATED_FIELD, NULL,
                    "The query string gives \"%s\" twice; keep one.", shown.text);
    else if (strlen(key) != key_length ||
             json_object_set_new(reader->object, key,
                                 json_stringn(value ? value : "", value_length)) != 0)
        problem_set(reader->problem, PROBLEM_UNREADABLE_VALUE, NULL,
                    "\"%s\" in the query string is not UTF-8 text.", shown.text);
    return reader->problem->kind ? MHD_NO : MHD_YES;
}

json_t *query_read(struct MHD_Connection *connection, Problem *problem) {
    QueryReader reader = {.problem = problem};
    unsigned shortages = memory_shortages();
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_option, &reader);
    problem_check_memory(problem, shortages);
    return reader.object;
}
