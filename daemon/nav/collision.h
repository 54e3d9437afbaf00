/* Collision for a marker's feet, which move freely and are stopped by blocked cells. */
#pragma once

#include "map/map.h"

/* The cell that feet at this point, in map pixels, stand on. */
static inline struct cell cell_under(const struct grid *grid, struct vertex feet)
{
	return grid_cell_at(grid, map_point_from(feet.x, feet.y));
}

/*
 * Returns where the feet end up after a move of any length. They slide along walls, and never enter
 * a blocked cell or pass between two that touch. They can leave one that they start in.
 */
struct vertex map_slide(const struct map *map, struct vertex feet, struct vertex distance);
