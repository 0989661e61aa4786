/* The protocol field, and how many of a game's first moves are therefore not attempts to win. */
#pragma once

#include "api/request/fields.h"
#include "engine/game/opening.h"

enum { PROTOCOL_ABSENT = -1, PROTOCOL_NONE = PROTOCOL_COUNT };

/* A ProtocolKind, or one of those two. Unless it `may_be_none`, either is a fault. */
int read_protocol(const Fields *fields, bool may_be_none);

/* By that field, or else by the name that the game's file gives its rule, or else by the rule
 * itself. Setup stones count towards the opening. */
int read_opening_moves(const Fields *fields, Span rule_name, const Position *start);
