/* Reads the bearer tokens that a server accepts. docs/server.md gives the file's format. */
#pragma once

#include "api/problem.h"

enum { MAX_TOKEN_BYTES = 1024, MAX_NAME_BYTES = 64 };

/* Zero is no limit. */
typedef struct {
    int searches;
    double cpu_ms_per_minute;
} ClientLimits;

typedef struct Client Client;

typedef struct {
    char name[MAX_NAME_BYTES + 1]; /* empty for a lone token */
    Span token;
    ClientLimits limits; /* the same in all grants of one name */
    bool is_operator;    /* this token may see what all clients use */
    Client *client;      /* left NULL, for the list's user */
} Grant;

/* It starts zeroed. */
typedef struct {
    Buffer text; /* holds the tokens */
    Grant *grants;
    int count;
} Grants;

/* From the file, or if `path` is NULL, from GOMOKUD_TOKEN; there are none if that is not set. A
 * problem never quotes the file, since any word of it might be a token. */
bool grants_load(Grants *grants, const char *path, Problem *problem);
void grants_free(Grants *grants);
