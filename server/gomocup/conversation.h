/* What the protocol's commands share: the state between lines, and the answer to "your move". */
#pragma once

#include "api/text/buffer.h"
#include "server/gomocup/brain.h"

typedef struct Protocol Protocol;

/* What follows a command's own line. */
typedef enum {
    FOLLOWED_BY_NOTHING,
    FOLLOWED_BY_POINTS,  /* x,y until DONE */
    FOLLOWED_BY_STONES,  /* x,y,owner until DONE */
    FOLLOWED_BY_IGNORED, /* anything until DONE */
    FOLLOWED_BY_QUOTED,  /* the same, after a text in quotes that may run over many lines */
    FOLLOWED_BY_A_LINE,
} Sequel;

enum { NEEDS_A_GAME = 1, SEARCHES = 2 };

typedef struct {
    const char *name;
    void (*run)(Protocol *protocol); /* once the sequel is in; NULL if it is not supported */
    unsigned flags;
    Sequel sequel;
} Command;

enum { OWN = 1, ENEMY = 2, MAX_REFUSALS = 64 };

typedef struct {
    int count;
    Point points[MAX_CELLS]; /* all different */
    int owners[MAX_CELLS];
    char error[160];
} Block;

struct Protocol {
    Brain brain;
    Buffer out; /* the caller sends and empties it after each line */
    /* Does that during a search too, for live analysis. May be NULL. */
    void (*send)(Buffer *out);
    bool ended;           /* from then on, nothing is sent */
    double asked;         /* when the command now being answered arrived */
    char held_error[160]; /* from an INFO line, which may not be answered */

    const Command *command; /* while its sequel is being read */
    Span argument;          /* the rest of its line; only if it has no sequel */
    int number;             /* that rest as a number, or -1 */
    bool is_in_quotes;
    Block block;

    /* After a YXBOARD whose stones were in no order, a TURN shows which colour is the brain's. */
    bool colours_are_guessed;
    PointSet own, enemy;

    PointSet blocked; /* never to be chosen */
    int refused_count;
    uint64_t refused[MAX_REFUSALS]; /* hashes of the commands that were said to be unsupported */
};

/* Exactly `count` numbers with commas between. */
bool read_numbers(Span text, int *numbers, int count);

/* NO_POINT unless the line has `count` numbers and the first two are on the board. */
Point read_point(const Protocol *protocol, Span text, int *numbers, int count);

/* Each says nothing, and returns false, if there is no error. */
bool report_error(Protocol *protocol, const char *error);
bool report_held_error(Protocol *protocol);

bool is_in_order_of_play(const Block *block);

/* Sorts the block's stones into `own` and `enemy`, and notes the last moves if it shows them. */
void sort_stones(Protocol *protocol);

/* Makes those the position, with the brain to move. */
void set_up_own_turn(Protocol *protocol);

/* Searches and plays the move, but does not say it. Reports an error if it returns false. */
bool choose_move(Protocol *protocol, MoveQuestion question, MoveAnswer *answer);

/* The same, and says the move. */
void play_move(Protocol *protocol, MoveQuestion question);
