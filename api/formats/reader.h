/* What a game format is, and what the readers of all formats share. */
#pragma once

#include "api/formats/moves.h"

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

typedef struct {
    /* Where on this line a game of the format begins, or NULL. `rest` is the text from the line's
     * start on. */
    const char *(*recognise)(Span line, Span rest);
    /* `line` is the number of the line on which `text` begins. */
    bool (*read)(Span text, int line, RecordReader *reader);
} Format;

bool record_set_size(RecordReader *reader, int width, int height, int line);
bool record_refuse_second_game(RecordReader *reader, int line);
Origin record_origin(const RecordReader *reader, int line);

/* A rule's name or Gomocup code, or NO_RULE. */
int record_rule_named(Span name);

__attribute__((format(printf, 3, 4))) bool record_fail(RecordReader *reader, int line,
                                                       const char *format, ...);
