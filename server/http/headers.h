/* A reply's headers. */
#pragma once

#include "server/http/exchange.h"

void headers_add(const Exchange *exchange, struct MHD_Response *response);
