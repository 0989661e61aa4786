/* The scorecards of the games that a run has written, so that a run which is resumed need not
 * review them again to total the players. If standard output is the file NAME, the journal is the
 * hidden file .NAME.gomokud beside it. It is only a short cut, so a failure to keep it is no error.
 */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "server/cli/players.h"

typedef struct {
    FILE *file; /* NULL if there is none */
    char path[PATH_MAX];
} Journal;

/* True if it has counted the first `skip` games into `players`, which it does if the output is as
 * long as it was after them. Otherwise it starts empty. */
bool journal_open(Journal *journal, int64_t skip, Players *players);

/* For each result in order, once that is in the output. */
void journal_add(Journal *journal, const Scorecard *card);

/* The file stays only if the run is unfinished. */
void journal_close(Journal *journal, bool is_finished);
