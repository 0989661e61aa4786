/* Turns games into another format. It needs no engine. */
#pragma once

#include "api/formats/collection.h"
#include "api/reports/library.h"
#include "api/request/fields.h"

typedef enum { FORM_JSON, FORM_SGF, FORM_LIB, FORM_COUNT } TreeForm;

/* Both end in NULL. */
extern const char *const form_names[], *const form_media_types[];

/* It starts zeroed, but for its first three members. */
typedef struct {
    TreeForm form;
    FileTerms terms;
    bool
        keeps_places; /* a game that fails gets a stand-in, so that the others keep their numbers */

    int64_t only; /* the one game to take from a file, or 0 */
    int rule;     /* to give every game, or NO_RULE */
    Charset output_charset;
    Library library;
    int64_t converted, failed, warning_count;
    Problem first_failure;
    Warnings warnings; /* the first few */
    Buffer out;        /* the caller may take what it has at any time */
} Conversion;

/* Reads the request's fields, with the query's behind them. Either may be NULL. `text` gets the
 * file that the request has in it, if it has one, and lasts as long as the request. */
bool conversion_open(Conversion *conversion, const json_t *request, const json_t *query, Span *text,
                     Problem *problem);

/* Afterwards the record has all the game's warnings, or its problem. `place` names it in warnings,
 * and may be empty. */
void conversion_add(Conversion *conversion, Record *record, Span place);

/* Ends the output. `late` gets the warnings that concern all of it. */
void conversion_finish(Conversion *conversion, Warnings *late);
void conversion_free(Conversion *conversion);

/* All of that for a body, which is a game file or a JSON request. It is a problem if no game could
 * be converted. `should_stop` is asked between games. */
bool conversion_run(Conversion *conversion, Span body, const json_t *query,
                    bool (*should_stop)(void *context), void *context, Problem *problem);
