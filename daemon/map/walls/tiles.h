/* The cells that a layer's tiles block. A tile blocks its own cell or none. */
#pragma once

#include "map/map.h"
#include "map/walls/bitmap.h"

/* Sets `blocks_cell` in the layer's placed tiles that are new. Call it before the other two. */
bool tiles_judge(const struct map *map, struct layer *layer, struct error *error);

/* Sets the bits of all cells that the tiles block. */
bool tiles_block(const struct layer *layer, struct bitmap walls, struct error *error);

/* The same for some cells, which are reserved. */
void tiles_block_within(const struct layer *layer, struct bitmap walls, struct rect cells);
