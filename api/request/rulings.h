/* Puts into words why a turn is against its protocol, and what was allowed. */
#pragma once

#include "api/problem.h"
#include "engine/game/opening.h"

/* `opening` is as it was before the turn. Always returns false. */
bool refuse_action(const Opening *opening, Ruling ruling, size_t number, const char *field,
                   Problem *problem);
