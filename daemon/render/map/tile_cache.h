/*
 * The decoded tiles of the map's pyramid. Jobs read those that the camera wants, and the least
 * recently wanted make room. Painting only looks them up, and never waits.
 */
#pragma once

#include "base/hash_table.h"
#include "base/jobs.h"
#include "render/map/tile_plan.h"
#include "render/stats.h"

#define TILE_QUEUE_LENGTH 128

struct cached_tile {
	struct tile_key key;
	struct tile_job *job; /* while it is read; then the next three are set */
	enum tile_status status;
	union {
		struct image *image;	/* or NULL */
		struct run_image *runs; /* the same, of a plan */
	};
	bool is_opaque;
	size_t size;	 /* that it takes of the budget */
	uint64_t wanted; /* the last round that wanted it */
	struct pool pool;
	TAILQ_ENTRY(cached_tile) link;
};

struct tile_listener {
	/* A job has ended. These map pixels, of the last view, look different for it. */
	void (*changed)(void *data, struct box box);
	void (*job_ended)(void *data);
	void *data;
};

/* Starts as { jobs, listener, stats }, and with tile_cache_init(). */
struct tile_cache {
	struct jobs *jobs;
	struct tile_listener listener;
	struct stats *stats;

	struct pyramid *pyramid; /* held; or NULL */
	struct budget budget;
	struct pool pool;
	struct budget images; /* it has no limit: each job takes from `budget` before it starts */
	size_t capacity,
		size; /* of the images. Those that are needed are kept past the capacity. */
	struct hash_table tiles, failures;
	TAILQ_HEAD(, cached_tile) by_use; /* the least recently wanted first */

	struct tile_plan plan;
	struct tile_range shown;
	uint64_t round;
	int running;
	size_t queued, next; /* the most urgent of the wanted tiles that are missing */
	struct queued_tile {
		struct tile_key key;
		double urgency; /* lower comes first */
	} queue[TILE_QUEUE_LENGTH];
};

void tile_cache_init(struct tile_cache *cache, struct budget *budget);

/* Each frame starts with this. With no pyramid, it lets go of everything. */
void tile_cache_update(struct tile_cache *cache, struct pyramid *pyramid,
		       const struct camera *camera);

/* Frees the tiles that are not wanted now. False if there are none, or they count for nothing. */
bool tile_cache_trim(struct tile_cache *cache);

static inline bool tile_cache_is_busy(const struct tile_cache *cache)
{
	return cache->running > 0;
}

/* NULL unless its job has ended. */
const struct cached_tile *tile_cache_find(const struct tile_cache *cache, struct tile_key key);

/* The tile if it has an image, or else its nearest ancestor that has; or NULL. */
const struct cached_tile *tile_cache_find_image(const struct tile_cache *cache,
						struct tile_key key);
