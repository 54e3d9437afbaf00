/*
 * The map at a quarter of its size, an eighth, and so on, for zooming far out. It is kept in a
 * bounded number of square chunks. Only the pixels that are asked for are made, so the cost of an
 * edit, or of a chunk that was evicted, is that of the pixels that are painted again. Several
 * threads may fetch at once, and nothing else is called meanwhile.
 */
#pragma once

#include <pthread.h>

#include "base/jobs.h"
#include "render/map/reduced_tiles.h"

#define MIPMAP_FIRST_LEVEL 2
/* At this level the largest map is a speck, and a chunk has as many map pixels as fit 32 bits. */
#define MIPMAP_LAST_LEVEL 22
#define MIPMAP_MAX_CHUNKS 768 /* 48 MiB */

struct mipmap_cache {
	struct budget budget;
	struct chunk_store *stores; /* address space for the most chunks, or NULL */
	struct reduced_tiles tiles[JOBS_MAX_THREADS]; /* each thread has its own */
	int least_count;

	pthread_mutex_t lock; /* for all below, but the pixels of a chunk that one holds */
	pthread_cond_t released;
	uint64_t clock; /* counts uses */
	int count;
	struct chunk {
		int level;
		struct offset at; /* in chunks */
		bool is_pending;  /* a layer had not all of it yet */
		bool is_new, is_held;
		uint64_t used;
		struct chunk_store *store;
	} chunks[MIPMAP_MAX_CHUNKS];
};

void mipmap_cache_init(struct mipmap_cache *cache, struct budget *budget, int thread_count);
void mipmap_cache_clear(struct mipmap_cache *cache);

/* Forgets, at every level, just the pixels that show any of these. */
void mipmap_cache_invalidate(struct mipmap_cache *cache, struct rect map_pixels);

void mipmap_cache_evict_pending(struct mipmap_cache *cache);

/*
 * Fills a canvas whose pixels are each 2^level map pixels a side. Returns false if the deadline
 * came first; what was done by then is kept for the next call.
 */
bool mipmap_cache_fetch(struct paint_context *context, int level, const struct canvas *canvas,
			usec_t deadline);
