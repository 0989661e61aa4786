/* A path, and what it accepts. */
#pragma once

#include <stdbool.h>
#include <string.h>

typedef struct Exchange Exchange;

typedef struct {
    const char *method, *path;
    size_t max_body;
    void (*handle)(Exchange *exchange); /* answers, or starts a job that will */
} Route;

static inline bool route_accepts(const Route *route, const char *method) {
    return strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, route->method) == 0;
}

/* The value of an Allow header. */
static inline const char *route_methods(const Route *route) {
    return strcmp(route->method, "GET") == 0 ? "GET, HEAD" : route->method;
}
