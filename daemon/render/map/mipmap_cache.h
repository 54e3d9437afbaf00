/*
 * The map at a quarter of its size, an eighth, and so on, for zooming far out. It is made in square
 * chunks, as they are needed, and a bounded number of them are kept.
 */
#pragma once

#include "gfx/band.h"
#include "scene/scene.h"

#define OVERVIEW_FIRST_LEVEL 2
#define OVERVIEW_MAX_CHUNKS 768 /* 48 MiB */

/* Starts as { .pool.budget = budget }. */
struct overview {
	struct pool pool;
	uint64_t clock; /* counts uses */
	int count;
	struct chunk {
		int level;
		struct offset at; /* in chunks */
		int parts_done;	  /* of four */
		uint64_t used;
		uint32_t *pixels;
	} chunks[OVERVIEW_MAX_CHUNKS];
	struct band_store scratch;
};

void overview_clear(struct overview *overview);

/* Forgets, at every level, the chunks that show any of these pixels. */
void overview_evict(struct overview *overview, struct rect map_pixels);

/*
 * Fills a canvas whose pixels are each 2^level map pixels a side. Returns false if the deadline
 * came first; what was done by then is kept for the next call.
 */
bool overview_fetch(struct overview *overview, const struct scene *scene, int level,
		    const struct canvas *canvas, usec_t deadline);
