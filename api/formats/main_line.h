/* The game that a tree's main line plays. */
#pragma once

#include "api/formats/reader.h"

/* Fills the record's game from its tree, or sets its problem. */
void main_line_read(RecordReader *reader);
