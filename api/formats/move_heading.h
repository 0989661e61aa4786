/* What stands above the moves in move text: tags, and lines that state the size or the rule. */
#pragma once

#include "api/formats/reader.h"

typedef struct {
    int width, height; /* 0 if not stated */
    int size_line;     /* 0 if neither is */
    int clash_line;    /* where another size was stated too, or 0 */
    bool is_in_prose;  /* so the size may be that of something else */
    char rule[48];
} Statement;

enum { SEAT_FACTS = 4 };

/* It starts zeroed, and lasts from game to game, since one heading may stand above many. */
typedef struct {
    Statement lines, tags;
    int unused_line; /* of a statement that no game has followed yet, or 0 */
    int used_line;   /* where the last game's moves began */
    bool is_used;    /* `tags` are an earlier game's, and give way to a line that states more */

    /* Of the game being read. */
    bool has_tags, is_from_playok;
    unsigned kept_tags;            /* a bit for each SGF property that a tag has filled */
    Buffer seat_facts[SEAT_FACTS]; /* held back, since the players may yet swap colours */
} Heading;

void heading_read_tag(Heading *heading, RecordReader *reader, Span name, Span value, int line);

/* Whether the text states a size or a rule, and nothing else. */
bool heading_is_statement(Span text);

/* Notes any size or rule that a line of prose states. */
void heading_read_line(Heading *heading, Span text, int line);

/* Keeps a line such as "Black: Ann". */
void heading_read_fact(RecordReader *reader, Span text);

/* Gives the record its size and rule, before its first move, which is on `line`. */
void heading_apply(Heading *heading, RecordReader *reader, int line);

void heading_end_game(Heading *heading, RecordReader *reader, bool seats_are_swapped);
