/*
 * A far view that is put together from tiles which were each reduced once. It differs from the map
 * reduced as a whole only in a pixel where the edges of overlapping tiles meet.
 */
#pragma once

#include "render/paint_band.h"

/* Each level from a quarter of the size down to this can be made so. */
#define REDUCED_TILES_LAST_LEVEL 3

struct reduced_tiles {
	struct budget budget; /* small, and not charged to its parent */
	struct pool pool;
	struct hash_table by_key;
};

void reduced_tiles_init(struct reduced_tiles *tiles, struct budget *budget);
void reduced_tiles_clear(struct reduced_tiles *tiles);

/* Fills a canvas of at most BAND_PIXELS, each of which is 2^level map pixels a side. */
void reduced_tiles_paint(struct reduced_tiles *tiles, struct paint_context *context, int level,
			 const struct canvas *canvas);
