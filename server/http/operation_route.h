/* POST /v1/move, /v1/solve and /v1/review, as one JSON reply or as Server-Sent Events. */
#pragma once

#include "server/http/exchange.h"

/* The last part of the route's path names the operation. */
void operation_route_handle(Exchange *exchange);
