/* Setting the tiles of a map that is finished, and may be on the screen. */
#pragma once

#include "map/map.h"

#define EDIT_MAX_RUNS 512

struct tile_block {
	struct rect cells;
	const uint32_t *gids; /* row after row; 0 empties a cell */
};

/* What an edit did. */
struct edit {
	size_t changed; /* cells */
	/* The map pixels that changed. If there are too many runs, the last covers the rest. */
	struct rect runs[EDIT_MAX_RUNS];
	int run_count;
	bool alters_mipmaps; /* also where no cell has changed */
};

/* Sets all of the block, or fails and sets none of it. */
bool map_set_tiles(struct map *map, struct layer *layer, const struct tile_block *block,
		   struct edit *edit, struct error *error);
