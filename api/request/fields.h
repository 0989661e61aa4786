/* Reads the fields of one JSON object: lenient in spelling, strict in meaning.
 * A reader leaves its output alone and returns false if the field is absent, null or at fault;
 * a fault also sets the problem. */
#pragma once

#include <stdint.h>

#include "api/request/json_input.h"

enum { MAX_FIELDS = 48 };

typedef struct {
    char text[96];
} Path;

typedef struct {
    const char *const *known; /* ends in NULL */
    Path path;                /* of the object, as a JSON pointer */
    Problem *problem;
    int count;
    int own_count; /* the first so many are the object's own, and the rest are defaults */
    Span bare_text;
    struct {
        const char *name;
        const json_t *value; /* NULL if the field came as bare text */
    } given[MAX_FIELDS];
} Fields;

Path path_to_key(const char *parent, const char *key);
Path path_to_index(const char *parent, size_t index);

/* Refuses a value that is not an object, and unknown or repeated keys. */
bool fields_open(Fields *fields, const json_t *object, const char *path, const char *const *known,
                 Problem *problem);

/* Opens a request that is nothing but the text of field `name`, such as a game file. The text need
 * not be UTF-8. */
bool fields_open_bare(Fields *fields, const char *name, Span text, const char *const *known,
                      Problem *problem);

/* Opens the object in field `name`, if it is there. */
bool fields_open_child(Fields *child, const Fields *parent, const char *name,
                       const char *const *known);

/* Takes from `defaults` what `fields` knows and lacks. */
void fields_add_defaults(Fields *fields, const Fields *defaults);

bool field_is_given(const Fields *fields, const char *name);

/* A JSON string, or the bare text. False, with no fault, for any other value. */
bool field_text(const Fields *fields, const char *name, Span *text);

/* NULL if the field is absent, or came as bare text. */
const json_t *field_value(const Fields *fields, const char *name);
bool field_is_default(const Fields *fields, const char *name);
bool field_number(const Fields *fields, const char *name, double low, double high, double *out);
bool field_integer(const Fields *fields, const char *name, int64_t low, int64_t high, int64_t *out);
bool field_int(const Fields *fields, const char *name, int low, int high, int *out);
bool field_bool(const Fields *fields, const char *name, bool *out);

/* Gives the index of the field's word in `choices`. */
bool field_choice(const Fields *fields, const char *name, const char *const *choices, int *out);

/* Reports a fault in field `name`. The message follows the field's name in a sentence. */
__attribute__((format(printf, 4, 5))) bool field_fail(const Fields *fields, const char *name,
                                                      ProblemKind kind, const char *format, ...);
