/* POST /v1/convert */
#pragma once

#include "server/http/exchange.h"

void convert_route_handle(Exchange *exchange);
