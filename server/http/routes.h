/* What each path does. */
#pragma once

#include "server/http/route.h"

/* NULL if there is none. */
const Route *route_find(const char *path);

/* Its place in the metrics: from 1, or 0 for NULL. */
int route_number(const Route *route);
