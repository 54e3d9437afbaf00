#include "render/items/drawing_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/resource_probe.h"
#include "render/items/drawing_raster.h"

/* Past this size, the squares that are out of view are freed. */
#define SWEPT_SIZE ((size_t)8 * 1024 * 1024)
/*
 * Past this part of the memory limit, only the squares from jobs are kept, and past twice that,
 * none. Frames then rasterise what they lack. Nothing in view is evicted, so it never thrashes.
 */
#define USUAL_DIVISOR 4

/* Stands for every square with nothing in it. */
static const struct raster_tile empty_tile;

/* The threads that paint a frame take turns at the cache. */
static pthread_mutex_t painting = PTHREAD_MUTEX_INITIALIZER;

struct drawing_entry {
	struct pool pool;
	struct hash_table tiles; /* by square */
	struct raster_job *job;	 /* or NULL */
	struct rect failed_in;	 /* the view in which a job last had no memory for it */
	uint64_t frame, cost;	 /* the last frame that rasterised any of it, and what that took */
	bool is_slow;		 /* in the view of that frame */
};

struct raster_job {
	struct job job;
	struct drawing_cache *cache;
	struct drawing_entry *entry; /* gone if the job is cancelled */
	struct drawing *lent, copy;
	struct projection projection;
	struct pool pool;
	size_t count;
	struct raster_result {
		struct offset square;
		struct raster_tile *tile; /* NULL if there was no room */
	} results[];
};

void drawing_cache_limit(struct drawing_cache *cache, struct budget *budget)
{
	cache->budget.limit = budget->limit / USUAL_DIVISOR * 2;
	cache->budget.parent = budget;
	cache->budget.is_cache = true;
	cache->pool.budget = &cache->budget;
}

static bool is_full(const struct drawing_cache *cache)
{
	return cache->budget.used > cache->budget.limit / 2;
}

/* NULL if there is no room for it. */
static struct raster_tile *copy_tile(struct pool *pool, const struct raster_tile *tile)
{
	if (rect_is_empty(tile->rect))
		return (struct raster_tile *)&empty_tile;

	void *copy = probe_heap(NULL) ? pool_alloc(pool, 1, raster_tile_size(tile), NULL) : NULL;

	return copy ? memcpy(copy, tile, raster_tile_size(tile)) : NULL;
}

/* Takes the tile, which may be NULL, out of its pool. If that fails, it stays there. */
static bool keep_tile(struct drawing_entry *entry, struct offset square, struct raster_tile *tile)
{
	if (!tile ||
	    !hash_add(&entry->tiles, &entry->pool, hash_key(square.x, square.y), tile, NULL))
		return false;
	if (tile != &empty_tile)
		pool_adopt(&entry->pool, tile);
	return true;
}

static const struct raster_tile *find_tile(const struct drawing_entry *entry, struct offset square)
{
	return entry ? hash_get(&entry->tiles, hash_key(square.x, square.y)) : NULL;
}

/* Made if need be. NULL without memory. */
static struct drawing_entry *open_entry(struct drawing_cache *cache, const struct drawing *drawing)
{
	struct drawing_entry *entry = hash_get(&cache->entries, (uintptr_t)drawing);

	if (entry)
		return entry;

	entry = pool_alloc(&cache->pool, 1, sizeof(*entry), NULL);
	if (entry)
		entry->pool.budget = &cache->budget;
	if (entry && hash_add(&cache->entries, &cache->pool, (uintptr_t)drawing, entry, NULL))
		return entry;
	pool_free(&cache->pool, entry);
	return NULL;
}

static void free_entry(struct drawing_cache *cache, struct drawing_entry *entry)
{
	if (!entry)
		return;
	if (entry->job)
		job_cancel(&entry->job->job);
	pool_clear(&entry->pool);
	pool_free(&cache->pool, entry);
}

void drawing_cache_forget(struct drawing_cache *cache, const struct drawing *drawing)
{
	free_entry(cache, hash_get(&cache->entries, (uintptr_t)drawing));
	cache->has_overflowed &= is_full(cache);
	hash_remove(&cache->entries, (uintptr_t)drawing);
	hash_release_if_empty(&cache->entries, &cache->pool);
}

void drawing_cache_clear(struct drawing_cache *cache)
{
	for (size_t i = 0; i < cache->entries.capacity; i++)
		free_entry(cache, cache->entries.slots[i].value);
	pool_clear(&cache->pool);
	cache->entries = (struct hash_table){ 0 };
}

static void keep_only(struct drawing_entry *entry, struct rect squares)
{
	for (size_t i = 0; entry && i < entry->tiles.capacity; i++) {
		const struct hash_slot *slot = &entry->tiles.slots[i];

		/* Removing one can move another into its slot. */
		while (slot->value &&
		       !rect_holds(squares, (int32_t)(slot->key >> 32), (int32_t)slot->key)) {
			if (slot->value != &empty_tile)
				pool_free(&entry->pool, slot->value);
			hash_remove(&entry->tiles, slot->key);
		}
	}
}

static struct rect squares_of(struct rect rect)
{
	if (rect_is_empty(rect))
		return (struct rect){ 0 };
	return (struct rect){ (int32_t)floor_div(rect.x0, SQUARE_SIDE),
			      (int32_t)floor_div(rect.y0, SQUARE_SIDE),
			      (int32_t)ceil_div(rect.x1, SQUARE_SIDE),
			      (int32_t)ceil_div(rect.y1, SQUARE_SIDE) };
}

void drawing_cache_set_view(struct drawing_cache *cache, struct rect view,
			    struct projection projection)
{
	if (!projections_equal(projection, cache->projection)) {
		drawing_cache_clear(cache);
		cache->has_overflowed = false;
	}
	cache->projection = projection;
	cache->view = view;
	cache->frame++;
	if ((cache->budget.used <= SWEPT_SIZE && !is_full(cache)) ||
	    rect_equals(cache->swept, squares_of(view)))
		return;
	cache->swept = squares_of(view);
	for (size_t i = 0; i < cache->entries.capacity; i++)
		keep_only(cache->entries.slots[i].value, cache->swept);
	cache->has_overflowed &= is_full(cache);
}

static void run_job(struct job *job)
{
	struct raster_job *raster = (struct raster_job *)job;
	union raster_buffer buffer;

	for (size_t i = 0; i < raster->count && !job->cancelled; i++) {
		struct raster_result *result = &raster->results[i];

		result->tile = copy_tile(&raster->pool,
					 drawing_rasterize(&raster->copy, raster->projection,
							   result->square, &buffer));
		if (!result->tile)
			break;
	}
}

static void end_job(struct job *job)
{
	struct raster_job *raster = (struct raster_job *)job;
	struct drawing_cache *cache = raster->cache;
	bool ok = !job->cancelled;

	for (size_t i = 0; ok && i < raster->count; i++)
		ok = keep_tile(raster->entry, raster->results[i].square, raster->results[i].tile);
	if (!job->cancelled) {
		raster->entry->job = NULL;
		raster->entry->failed_in = ok ? (struct rect){ 0 } : cache->view;
	}
	drawing_return(raster->lent);
	pool_clear(&raster->pool);
	free(raster);
	cache->job_ended(cache->data);
}

/* For all of its squares in view that are missing. False without memory. */
static bool start_job(struct drawing_cache *cache, struct drawing_entry *entry,
		      const struct drawing *drawing)
{
	struct rect squares = squares_of(
		rect_intersection(drawing_bounds(drawing, cache->projection), cache->view));
	struct raster_job *raster = NULL;

	if (entry && !rect_equals(entry->failed_in, cache->view))
		raster = malloc(sizeof(*raster) +
				(size_t)rect_area(squares) * sizeof(*raster->results));
	if (!raster)
		return false;
	*raster = (struct raster_job){ { run_job, end_job, .priority = JOB_FOR_FRAME },
				       cache,
				       entry,
				       drawing_lend(drawing),
				       *drawing,
				       cache->projection,
				       .pool.budget = &cache->budget };
	for (struct offset square = { .y = squares.y0 }; square.y < squares.y1; square.y++) {
		for (square.x = squares.x0; square.x < squares.x1; square.x++) {
			if (!find_tile(entry, square))
				raster->results[raster->count++].square = square;
		}
	}
	entry->job = raster;
	jobs_submit(cache->jobs, &raster->job);
	return true;
}

void drawing_cache_prepare(struct drawing_cache *cache, const struct drawing *drawing)
{
	if (!drawing_cache_is_busy(cache, drawing))
		start_job(cache, open_entry(cache, drawing), drawing);
}

bool drawing_cache_is_busy(const struct drawing_cache *cache, const struct drawing *drawing)
{
	const struct drawing_entry *entry = hash_get(&cache->entries, (uintptr_t)drawing);

	return entry && entry->job;
}

/* Even a slow drawing gets a few squares in each frame, which is often all that a scroll needs. */
static bool is_left_to_job(struct drawing_cache *cache, struct drawing_entry *entry,
			   const struct drawing *drawing, struct offset square)
{
	if (entry->job)
		return true;
	if (entry->frame != cache->frame) {
		entry->frame = cache->frame;
		entry->is_slow =
			drawing_cost(drawing, cache->projection, cache->view) > POLYLINE_SLOW;
		entry->cost = 0;
	}
	if (entry->is_slow)
		entry->cost += drawing_cost(drawing, cache->projection, square_rect(square));
	return entry->cost > POLYLINE_SLOW / 2 && start_job(cache, entry, drawing);
}

static void paint_missing(struct drawing_cache *cache, struct drawing_entry *entry,
			  const struct drawing *drawing, struct offset square,
			  const struct canvas *canvas)
{
	struct pool scratch = { .budget = &cache->budget };
	union raster_buffer buffer;
	const struct raster_tile *tile =
		drawing_rasterize(drawing, cache->projection, square, &buffer);

	raster_tile_draw(tile, canvas);
	if (!entry || is_full(cache) || !keep_tile(entry, square, copy_tile(&scratch, tile)))
		cache->has_overflowed = true;
	pool_clear(&scratch);
}

enum paint_status drawing_cache_paint(struct drawing_cache *cache, const struct drawing *drawing,
				      const struct canvas *canvas)
{
	struct rect squares = squares_of(
		rect_intersection(drawing_bounds(drawing, cache->projection), canvas->rect));
	enum paint_status status = PAINT_DONE;

	pthread_mutex_lock(&painting);

	struct drawing_entry *entry = open_entry(cache, drawing);

	for (struct offset square = { .y = squares.y0 }; square.y < squares.y1; square.y++) {
		for (square.x = squares.x0; square.x < squares.x1; square.x++) {
			const struct raster_tile *tile = find_tile(entry, square);

			if (tile)
				raster_tile_draw(tile, canvas);
			else if (entry && is_left_to_job(cache, entry, drawing, square))
				status = PAINT_PENDING;
			else
				paint_missing(cache, entry, drawing, square, canvas);
		}
	}
	pthread_mutex_unlock(&painting);
	return status;
}
