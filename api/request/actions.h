/* The fields that give an opening so far: protocol, size, rule and actions. */
#pragma once

#include "api/request/fields.h"
#include "engine/game/opening.h"

bool read_opening(const Fields *fields, Opening *opening);
