/* Game files: move text, Piskvork .psq and SGF, told apart by their content. */
#pragma once

#include "api/game.h"

enum { NO_RULE = -1 };

typedef struct {
    Game *game; /* comes with the size to assume, and no moves */
    Problem *problem;
    int stated_player; /* the request's to_play, or -1 */

    /* What the file says. */
    bool states_size;
    int rule; /* a Rule, or NO_RULE */
    bool rule_is_inferred;
    char warning[200]; /* or empty */
} RecordReader;

/* `text` has no byte-order mark, and is UTF-8 or any encoding that keeps ASCII as it is. */
bool record_read(Span text, RecordReader *reader);

/* The formats' own readers. `line` is the number of the line on which `text` begins. */
bool record_read_move_text(Span text, RecordReader *reader);
bool record_read_psq(Span text, int line, RecordReader *reader);
bool record_read_sgf(Span text, int line, RecordReader *reader);

/* For those readers. */
bool record_is_psq_header(Span line);
bool record_begins_sgf(Span text);
bool record_set_size(RecordReader *reader, int width, int height, int line);
bool record_refuse_second_game(RecordReader *reader, int line);
Origin record_origin(const RecordReader *reader, int line);

/* A rule's name or Gomocup code, or NO_RULE. */
int record_rule_named(Span name);

__attribute__((format(printf, 3, 4))) bool record_fail(RecordReader *reader, int line,
                                                       const char *format, ...);
