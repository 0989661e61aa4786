/* SGF's brackets, names and values, taken off a stream of decoded text. */
#pragma once

#include "api/formats/reader.h"

/* A property's name, in capitals. */
typedef struct {
    char text[64];
} SgfName;

/* How many letters and digits `text` begins with. */
size_t sgf_name_length(Span text);

/* Whether a game tree begins here. One with no property counts only if `may_be_empty`. */
bool sgf_begins_tree(Span text, bool may_be_empty);

/* Whether the node after the ( that stands here has one of these properties before any move. */
bool sgf_opens_with_any(Span text, const char *const *names);

/* False if no name with a [ after it stands here, and then it takes nothing. */
bool sgf_take_name(Stream *stream, SgfName *name);

/* Takes the [value] that stands here, as it is written; the span lasts until the next call. False
 * if the game is cut short in it, and then the stream is left where the next game begins. */
bool sgf_take_value(RecordReader *reader, Stream *stream, bool is_point, Span *value);
