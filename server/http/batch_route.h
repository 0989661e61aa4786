/* POST /v1/batch: the whole body has arrived, and its lines stream out. */
#pragma once

#include "server/http/exchange.h"

void batch_route_handle(Exchange *exchange);
