/* A reply's headers. */
#pragma once

#include <microhttpd.h>

#include "api/warnings.h"
#include "server/http/route.h"

typedef struct {
    int status;
    const char *content_type, *allowed_origin; /* either may be NULL */
    const char *asked_headers;                 /* by a preflight; may be NULL */
    const char *request_id;
    const Warnings *warnings;
    const Route *route;      /* may be NULL */
    int retry_after_seconds; /* 0 for the usual wait */
    bool streams, closes, is_gzipped;
} ReplyHead;

void headers_add(const ReplyHead *head, struct MHD_Response *response);
