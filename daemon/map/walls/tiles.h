/* The cells that a layer's tiles block. A tile blocks its own cell or none. */
#pragma once

#include "map/map.h"
#include "map/walls/bitmap.h"

/* Sets `blocks_cell` and `walk_cost` in the layer's new placed tiles. Call it before the rest. */
bool tiles_judge(struct map *map, struct layer *layer, struct error *error);

/* Sets the bits of all cells that the tiles block. */
bool tiles_block(const struct layer *layer, struct bitmap walls, struct error *error);

/* The same for some cells, which are reserved. */
void tiles_block_within(const struct layer *layer, struct bitmap walls, struct rect cells);
