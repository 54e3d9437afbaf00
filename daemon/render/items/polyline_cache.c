#include "render/items/polyline_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/resource_probe.h"
#include "render/items/polyline_raster.h"

/* Past this size, the squares that are out of view are freed. */
#define SWEPT_SIZE ((size_t)8 * 1024 * 1024)
/*
 * Past this part of the memory limit, only the squares from jobs are kept, and past twice that,
 * none. Frames then rasterise what they lack. Nothing in view is evicted, so it never thrashes.
 */
#define USUAL_DIVISOR 4

/* Stands for every square with nothing in it. */
static const struct raster_tile empty_tile;

struct cached_line {
	struct pool pool;
	struct hash_table tiles; /* by square */
	struct raster_job *job;	 /* or NULL */
	struct rect failed_in;	 /* the view in which a job last had no memory for it */
	uint64_t frame, cost;	 /* the last frame that rasterised any of it, and what that took */
	bool is_slow;		 /* in the view of that frame */
};

struct raster_job {
	struct job job;
	struct polyline_cache *cache;
	struct cached_line *line;  /* gone if the job is cancelled */
	struct polyline *polyline; /* a copy, since the line may be removed meanwhile */
	int32_t zoom;
	struct pool pool;
	size_t count;
	struct raster_result {
		struct offset square;
		struct raster_tile *tile; /* NULL if there was no room */
	} results[];
};

void polyline_cache_limit(struct polyline_cache *cache, struct budget *budget)
{
	cache->budget.limit = budget->limit / USUAL_DIVISOR * 2;
	cache->budget.parent = budget;
	cache->budget.is_cache = true;
	cache->pool.budget = &cache->budget;
}

static bool is_full(const struct polyline_cache *cache)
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
static bool keep_tile(struct cached_line *line, struct offset square, struct raster_tile *tile)
{
	if (!tile || !hash_add(&line->tiles, &line->pool, hash_key(square.x, square.y), tile, NULL))
		return false;
	if (tile != &empty_tile)
		pool_adopt(&line->pool, tile);
	return true;
}

static const struct raster_tile *find_tile(const struct cached_line *line, struct offset square)
{
	return line ? hash_get(&line->tiles, hash_key(square.x, square.y)) : NULL;
}

/* Made if need be. NULL without memory. */
static struct cached_line *open_line(struct polyline_cache *cache, const struct polyline *polyline)
{
	struct cached_line *line = hash_get(&cache->lines, (uintptr_t)polyline);

	if (line)
		return line;

	line = pool_alloc(&cache->pool, 1, sizeof(*line), NULL);
	if (line)
		line->pool.budget = &cache->budget;
	if (line && hash_add(&cache->lines, &cache->pool, (uintptr_t)polyline, line, NULL))
		return line;
	pool_free(&cache->pool, line);
	return NULL;
}

static void free_line(struct polyline_cache *cache, struct cached_line *line)
{
	if (!line)
		return;
	if (line->job)
		job_cancel(&line->job->job);
	pool_clear(&line->pool);
	pool_free(&cache->pool, line);
}

void polyline_cache_forget(struct polyline_cache *cache, const struct polyline *polyline)
{
	free_line(cache, hash_get(&cache->lines, (uintptr_t)polyline));
	cache->has_overflowed &= is_full(cache);
	hash_remove(&cache->lines, (uintptr_t)polyline);
	hash_release_if_empty(&cache->lines, &cache->pool);
}

void polyline_cache_clear(struct polyline_cache *cache)
{
	for (size_t i = 0; i < cache->lines.capacity; i++)
		free_line(cache, cache->lines.slots[i].value);
	pool_clear(&cache->pool);
	cache->lines = (struct hash_table){ 0 };
}

static void keep_only(struct cached_line *line, struct rect squares)
{
	for (size_t i = 0; line && i < line->tiles.capacity; i++) {
		const struct hash_slot *slot = &line->tiles.slots[i];

		/* Removing one can move another into its slot. */
		while (slot->value &&
		       !rect_holds(squares, (int32_t)(slot->key >> 32), (int32_t)slot->key)) {
			if (slot->value != &empty_tile)
				pool_free(&line->pool, slot->value);
			hash_remove(&line->tiles, slot->key);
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

void polyline_cache_set_view(struct polyline_cache *cache, struct rect view, int32_t zoom)
{
	if (zoom != cache->zoom) {
		polyline_cache_clear(cache);
		cache->has_overflowed = false;
	}
	cache->zoom = zoom;
	cache->view = view;
	cache->frame++;
	if ((cache->budget.used <= SWEPT_SIZE && !is_full(cache)) ||
	    rect_equals(cache->swept, squares_of(view)))
		return;
	cache->swept = squares_of(view);
	for (size_t i = 0; i < cache->lines.capacity; i++)
		keep_only(cache->lines.slots[i].value, cache->swept);
	cache->has_overflowed &= is_full(cache);
}

static void run_job(struct job *job)
{
	struct raster_job *raster = (struct raster_job *)job;
	union raster_buffer buffer;

	for (size_t i = 0; i < raster->count && !job->cancelled; i++) {
		struct raster_result *result = &raster->results[i];

		result->tile =
			copy_tile(&raster->pool, polyline_rasterize(raster->polyline, raster->zoom,
								    result->square, &buffer));
		if (!result->tile)
			break;
	}
}

static void end_job(struct job *job)
{
	struct raster_job *raster = (struct raster_job *)job;
	struct polyline_cache *cache = raster->cache;
	bool ok = !job->cancelled;

	for (size_t i = 0; ok && i < raster->count; i++)
		ok = keep_tile(raster->line, raster->results[i].square, raster->results[i].tile);
	if (!job->cancelled) {
		raster->line->job = NULL;
		raster->line->failed_in = ok ? (struct rect){ 0 } : cache->view;
	}
	polyline_release(raster->polyline);
	pool_clear(&raster->pool);
	free(raster);
	cache->job_ended(cache->data);
}

/* For all of its squares in view that are missing. False without memory. */
static bool start_job(struct polyline_cache *cache, struct cached_line *line,
		      const struct polyline *polyline)
{
	struct rect squares =
		squares_of(rect_intersection(polyline_bounds(polyline, cache->zoom), cache->view));
	struct raster_job *raster = NULL;

	if (line && !rect_equals(line->failed_in, cache->view))
		raster = malloc(sizeof(*raster) +
				(size_t)rect_area(squares) * sizeof(*raster->results));
	if (!raster)
		return false;
	*raster = (struct raster_job){ { run_job, end_job, .priority = JOB_FOR_FRAME },
				       cache,
				       line,
				       .zoom = cache->zoom,
				       .pool.budget = &cache->budget };
	raster->polyline = polyline_create(&cache->budget, NULL, &polyline->style, polyline->points,
					   polyline->count, NULL);
	if (!raster->polyline) {
		free(raster);
		return false;
	}
	for (struct offset square = { .y = squares.y0 }; square.y < squares.y1; square.y++) {
		for (square.x = squares.x0; square.x < squares.x1; square.x++) {
			if (!find_tile(line, square))
				raster->results[raster->count++].square = square;
		}
	}
	line->job = raster;
	jobs_submit(cache->jobs, &raster->job);
	return true;
}

void polyline_cache_prepare(struct polyline_cache *cache, const struct polyline *polyline)
{
	start_job(cache, open_line(cache, polyline), polyline);
}

bool polyline_cache_is_busy(const struct polyline_cache *cache, const struct polyline *polyline)
{
	const struct cached_line *line = hash_get(&cache->lines, (uintptr_t)polyline);

	return line && line->job;
}

/* Even a slow polyline gets a few squares in each frame, which is often all that a scroll needs. */
static bool is_left_to_job(struct polyline_cache *cache, struct cached_line *line,
			   const struct polyline *polyline, struct offset square)
{
	if (line->job)
		return true;
	if (line->frame != cache->frame) {
		line->frame = cache->frame;
		line->is_slow = polyline_cost(polyline, cache->zoom, cache->view) > POLYLINE_SLOW;
		line->cost = 0;
	}
	if (line->is_slow)
		line->cost += polyline_cost(polyline, cache->zoom, square_rect(square));
	return line->cost > POLYLINE_SLOW / 2 && start_job(cache, line, polyline);
}

static void paint_missing(struct polyline_cache *cache, struct cached_line *line,
			  const struct polyline *polyline, struct offset square,
			  const struct canvas *canvas)
{
	struct pool scratch = { .budget = &cache->budget };
	union raster_buffer buffer;
	const struct raster_tile *tile = polyline_rasterize(polyline, cache->zoom, square, &buffer);

	raster_tile_draw(tile, canvas);
	if (!line || is_full(cache) || !keep_tile(line, square, copy_tile(&scratch, tile)))
		cache->has_overflowed = true;
	pool_clear(&scratch);
}

enum paint_status polyline_cache_paint(struct polyline_cache *cache,
				       const struct polyline *polyline, const struct canvas *canvas)
{
	struct rect squares =
		squares_of(rect_intersection(polyline_bounds(polyline, cache->zoom), canvas->rect));
	struct cached_line *line = open_line(cache, polyline);
	enum paint_status status = PAINT_DONE;

	for (struct offset square = { .y = squares.y0 }; square.y < squares.y1; square.y++) {
		for (square.x = squares.x0; square.x < squares.x1; square.x++) {
			const struct raster_tile *tile = find_tile(line, square);

			if (tile)
				raster_tile_draw(tile, canvas);
			else if (line && is_left_to_job(cache, line, polyline, square))
				status = PAINT_PENDING;
			else
				paint_missing(cache, line, polyline, square, canvas);
		}
	}
	return status;
}
