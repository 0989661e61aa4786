/* How a move-text file tells one game from the next, as its first lines show. */
#pragma once

#include "api/formats/reader.h"

typedef struct {
    bool lines_are_games;
    bool has_winners; /* each line begins with who won */
    bool skips_i;     /* the columns are a to h and j to p, as on a Go board */
} Layout;

/* Looks ahead without using the stream up. What is in doubt is a warning of the first record. */
Layout layout_survey(RecordReader *reader);
