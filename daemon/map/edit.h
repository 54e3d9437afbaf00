/* Setting the tiles of a map that is finished, and may be on the screen. */
#pragma once

#include "base/region.h"
#include "map/map.h"

struct tile_block {
	struct rect cells;
	const uint32_t *gids; /* row after row; 0 empties a cell */
};

/* What an edit did. */
struct edit {
	size_t changed;	      /* cells */
	struct region damage; /* the map pixels that changed */
	bool alters_mipmaps;  /* also where no cell has changed */
};

/* Sets all of the block, or fails and sets none of it. */
bool map_set_tiles(struct map *map, struct layer *layer, const struct tile_block *block,
		   struct edit *edit, struct error *error);
