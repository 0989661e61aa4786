/* Makes an Engine for a program, with a network from a file if the user names one. */
#pragma once

#include "api/problem.h"
#include "engine/engine.h"

/* `network_path` may be NULL. On failure, `problem->detail` is the line to print. */
Engine *engine_open(EngineOptions options, const char *network_path, Problem *problem);
