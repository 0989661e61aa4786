/* Successive halving chooses where to place stones, or which offer to pick, when no single search
 * can say: many candidates get a short look, and the best third go on to a longer one, again and
 * again. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/foresight.h"

Plan successive_halving(Adviser *adviser, const Opening *opening, const Form *form, double share);
