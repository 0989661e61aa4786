/* Names what happens in a winning line. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/review.h"

/* A bit for each Theme. The side to move wins with the line. */
unsigned themes_of(const Position *position, const SearchLine *line);
