/* The swap2 opening: one player offers three stones, and the other takes a side or adds two. */
#pragma once

#include "server/gomocup/brain.h"

enum { SWAP2_OFFER_STONES = 3 };

/* Puts a balanced offer on the brain's empty board. Both return NULL, or what went wrong. */
const char *swap2_offer(Brain *brain, double asked, Point stones[SWAP2_OFFER_STONES]);

/* Plays White's next stone, or gives NO_POINT to take Black instead. */
const char *swap2_choose(Brain *brain, double asked, Point *move);
