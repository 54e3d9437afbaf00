/*
 * The cells that a layer's tiles block. What a tile blocks is worked out once for each placed tile.
 * Most block their own cell or none. One whose collision shapes cover other cells has footprints.
 */
#pragma once

#include "map/map.h"
#include "map/walls/bitmap.h"

/* Works that out for the placed tiles that are new. The others need it first. */
bool tiles_judge(struct map *map, struct layer *layer, struct error *error);

/* Sets the bits of all cells that they block. */
bool tiles_block(const struct map *map, const struct layer *layer, struct bitmap walls,
		 struct error *error);

/* The same for some cells, which are reserved. */
void tiles_block_within(const struct map *map, const struct layer *layer, struct bitmap walls,
			struct rect cells);
