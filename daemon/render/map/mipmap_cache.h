/*
 * The map at a quarter of its size, an eighth, and so on, for zooming far out. It is made in square
 * chunks, as they are needed, and a bounded number of them are kept.
 */
#pragma once

#include "render/paint_band.h"

#define MIPMAP_FIRST_LEVEL 2
#define MIPMAP_MAX_CHUNKS 768 /* 48 MiB */

/* Starts as { .pool.budget = budget }. */
struct mipmap_cache {
	struct pool pool;
	uint64_t clock; /* counts uses */
	int count;
	struct chunk {
		int level;
		struct offset at; /* in chunks */
		int parts_done;	  /* of four */
		bool is_pending;  /* a layer had not all of it yet */
		uint64_t used;
		uint32_t *pixels;
	} chunks[MIPMAP_MAX_CHUNKS];
};

void mipmap_cache_clear(struct mipmap_cache *cache);

/* Forgets, at every level, the chunks that show any of these pixels. */
void mipmap_cache_evict(struct mipmap_cache *cache, struct rect map_pixels);

void mipmap_cache_evict_pending(struct mipmap_cache *cache);

/*
 * Fills a canvas whose pixels are each 2^level map pixels a side. Returns false if the deadline
 * came first; what was done by then is kept for the next call.
 */
bool mipmap_cache_fetch(struct paint_context *context, int level, const struct canvas *canvas,
			usec_t deadline);
