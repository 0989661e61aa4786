/* The chance of a draw. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/question.h"
#include "engine/search/task.h"

/* Gives each line its draw_rate. False when memory is short. */
bool add_draw_rates(const Engine *engine, const Position *position, SearchLine *lines, int count);
