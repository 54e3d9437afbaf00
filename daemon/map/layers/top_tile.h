/* Which tile is seen at a pixel, for `pick`. */
#pragma once

#include "map/map.h"

/*
 * The tile layer, and its cell, whose tile is seen at a map pixel at that time of the animations:
 * the topmost that is at least half opaque there, or failing that, the topmost at all. NULL if
 * there is none, or if an object or an image covers it.
 */
const struct layer *map_top_tile(const struct map *map, struct offset pixel, uint64_t time,
				 struct cell *cell);
