#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "api/problem.h"

/* The query string as an object of strings, which the caller owns, or NULL if it is empty. */
json_t *query_read(struct MHD_Connection *connection, Problem *problem);
