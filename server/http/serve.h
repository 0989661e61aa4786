/* The service's life: listen, serve until a signal, and drain. */
#pragma once

#include "server/options.h"

/* Returns the exit status. */
int serve(const Options *options, Engine *engine);
