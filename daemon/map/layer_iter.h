/* Finding what a layer draws in a rectangle, at a cost that follows the rectangle, not the map. */
#pragma once

#include "map/map.h"

struct tile_visit {
	const struct placed_tile *placed;
	struct offset foot; /* in map pixels */
	struct cell cell;   /* on a tile layer */
	int32_t depth;	    /* a tile's is its foot's y, an object's its order */
};

typedef void visitor(void *data, const struct tile_visit *found);

/* Visits, back to front, each stamp that reaches into a rectangle of map pixels. */
void layer_visit(const struct map *map, const struct layer *layer, struct rect rect, visitor *visit,
		 void *data);

/*
 * The tile layer, and its cell, whose tile is seen at a map pixel at that time of the animations:
 * the topmost that is at least half opaque there, or failing that, the topmost at all. NULL if
 * there is none, or if an object or an image covers it.
 */
const struct layer *map_top_tile(const struct map *map, struct offset pixel, uint64_t time,
				 struct cell *cell);
