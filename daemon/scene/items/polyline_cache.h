/*
 * Keeps what lines and areas have drawn, a square of the world at a time, so that they need not be
 * rasterised for each band and frame. An item's inks go with it, and the longest unused make room.
 */
#pragma once

#include "base/geometry.h"
#include "base/hash_table.h"

struct square {
	uint64_t version; /* of the item */
	int32_t col, row;
};

/* What an outline draws in a square. */
struct raster_tile {
	struct square square;
	struct rect rect; /* in world pixels */
	uint32_t color;	  /* of all of that, if it has no pixels */
	uint32_t *pixels; /* with IMAGE_SLACK to spare */

	size_t size;
	TAILQ_ENTRY(raster_tile) by_use;
	LIST_ENTRY(raster_tile) of_item;
};

/* Those of one item. All zeroes is none. */
LIST_HEAD(raster_tiles, raster_tile);

/* It holds no memory while it has no ink. */
struct polyline_cache {
	struct pool pool;
	struct hash_table by_square;
	TAILQ_HEAD(, raster_tile) by_use; /* the longest unused first */
	size_t size;
};

void polyline_cache_init(struct polyline_cache *well, struct budget *budget);

/* It lasts until the next is kept. NULL if there is none. */
const struct raster_tile *polyline_cache_recall(struct polyline_cache *well, struct square square);

/* Keeps a copy of one that could not be recalled, if there is memory for it. */
void polyline_cache_keep(struct polyline_cache *well, struct raster_tiles *raster_tiles,
			 const struct raster_tile *tile);

void polyline_cache_forget(struct polyline_cache *well, struct raster_tiles *raster_tiles);

/* For another zoom, in which the squares are others. */
void polyline_cache_empty(struct polyline_cache *well);
