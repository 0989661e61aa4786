/* Cuts an SGF file before each node that can only be a game's root. Each game declares its own
 * encoding, so each section is decoded by itself; and a game that is cut short ends with it. */
#pragma once

#include "api/formats/reader.h"

/* It starts zeroed, and must not move while it is open. */
typedef struct {
    Stream text;  /* of the section in hand */
    Stream *file; /* which that reads from */
    bool has_begun;
    Charset unusable; /* what the section declares, if it cannot be read in that */
} SgfSections;

/* Opens the next section of the reader's file. False at the end. */
bool sgf_sections_next(SgfSections *sections, RecordReader *reader);
