/* The pages that may call the server from a browser. */
#pragma once

#include "server/options.h"

/* From a request's headers; all but `origin` may be NULL. A page can set none of them, as it could
 * X-Forwarded-Host. */
typedef struct {
    const char *origin, *host, *fetch_site;
} Page;

/* Whether it is on loopback, is listed in --cors-origin, or is the server's own. */
bool origin_check(const Options *options, Page page, bool needs_token, Problem *problem);
