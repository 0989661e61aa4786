/* A move's grids as heat maps, with what their values mean. Each map starts zeroed. */
#pragma once

#include "api/reports/diagram.h"
#include "engine/analysis/move.h"

/* `index` is that of its name in grid_names. */
void heat_of_grid(HeatMap *heat, const Grids *grids, int index, int size);

void heat_of_moves(HeatMap *heat, const MoveGrid *grid, Colour mover);
