/* What each path does. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Exchange Exchange;

typedef struct {
    const char *method, *path;
    size_t max_body;
    void (*handle)(Exchange *exchange); /* answers, or starts a job that will */
} Route;

/* NULL if there is none. */
const Route *route_find(const char *path);
int route_index(const Route *route);
bool route_accepts(const Route *route, const char *method);

/* The value of an Allow header. */
const char *route_methods(const Route *route);
