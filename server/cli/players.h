/* Each player's games, accuracy and faults, added up from the games' scorecards. */
#pragma once

#include <jansson.h>

#include "api/reports/scorecard.h"

/* It starts zeroed. */
typedef struct {
    json_t *by_name;
    bool is_incomplete; /* for want of memory */
} Players;

/* The name under which a side is counted. `name` may be empty. */
void players_write_name(Buffer *out, Span name, Colour colour);

void players_count(Players *players, const Scorecard *card);

/* Most accurate first. Nothing if no game was counted. */
void players_write(const Players *players, Buffer *out);
void players_free(Players *players);
