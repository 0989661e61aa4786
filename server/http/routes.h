/* What each path does. */
#pragma once

#include "server/http/exchange.h"

struct Route {
    const char *method, *path;
    size_t max_body;
    void (*handle)(Exchange *exchange); /* answers, or starts a job that will */
};

/* NULL if there is none. */
const Route *route_find(const char *path);
bool route_accepts(const Route *route, const char *method);

/* The value of an Allow header. */
const char *route_methods(const Route *route);
