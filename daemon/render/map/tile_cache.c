#include "render/map/tile_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

/* It keeps this many screens of tiles, and this many bytes more. A plan's runs get only those. */
#define SCREENS 3
#define EXTRA ((size_t)6 << 20)
/* This much more is not counted against --memory-limit, so that the view always has its tiles. */
#define EXEMPT_EXTRA ((size_t)24 << 20)
/* A tile that is absent has no image, and this bounds the number of those. */
#define MAX_TILES 4096
/* A damaged card could otherwise fill the log. */
#define MAX_LOGGED 100
#define MAX_REMEMBERED 4096

struct tile_job {
	struct job job;
	struct tile_cache *cache;
	struct cached_tile *tile; /* NULL once it is gone */
	struct pyramid *pyramid;
	struct tile_key key;
	struct budget budget;
	struct tile_reading reading;
	enum tile_status status;
	bool is_opaque;
};

void tile_cache_init(struct tile_cache *cache, struct budget *budget)
{
	cache->budget = (struct budget){ .limit = SIZE_MAX, .parent = budget, .is_cache = true };
	cache->pool.budget = &cache->budget;
	TAILQ_INIT(&cache->by_use);
}

/* The tiles of all levels, numbered one after the other. A level before 0 has one. */
static uint64_t number_of(struct tile_key key)
{
	if (key.level < 0)
		return (uint64_t)(int64_t)key.level;
	/* A plan has too many for that. Two of those in the cache will not share 64 mixed bits. */
	if (key.level > PYRAMID_MAX_LEVEL)
		return hash_combine(hash_combine(0, (uint64_t)key.level), hash_key(key.y, key.x));
	return ((((uint64_t)1 << key.level) + (uint64_t)key.y) << key.level) + (uint64_t)key.x;
}

const struct cached_tile *tile_cache_find(const struct tile_cache *cache, struct tile_key key)
{
	const struct cached_tile *tile = hash_get(&cache->tiles, number_of(key));

	return tile && !tile->job ? tile : NULL;
}

/* A reduced tile only bridges a wait, or the picture would depend on where the camera has been. */
const struct cached_tile *tile_cache_find_image(const struct tile_cache *cache, struct tile_key key)
{
	const struct cached_tile *tile = tile_cache_find(cache, key);
	int last = tile ? cache->pyramid->min_level : MIN(key.level, 0) - 1;

	while (!(tile && tile->image) && key.level > last) {
		key = (struct tile_key){ key.level - 1, key.x / 2, key.y / 2 };
		tile = tile_cache_find(cache, key);
	}
	return tile && tile->image ? tile : NULL;
}

static void drop(struct tile_cache *cache, struct cached_tile *tile)
{
	if (tile->job) {
		tile->job->tile = NULL;
		job_cancel(tile->job);
	}
	hash_remove(&cache->tiles, number_of(tile->key));
	TAILQ_REMOVE(&cache->by_use, tile, link);
	pool_clear(&tile->pool);
	cache->size -= tile->size;
	budget_give(&cache->budget, tile->size);
	pool_free(&cache->pool, tile);
}

/* Drops tiles that are not wanted, until no more than this is left. */
static void shrink_to(struct tile_cache *cache, size_t size)
{
	for (struct cached_tile *tile; (tile = TAILQ_FIRST(&cache->by_use)) &&
				       tile->wanted != cache->round &&
				       (cache->size > size || cache->tiles.count > MAX_TILES);)
		drop(cache, tile);
}

bool tile_cache_trim(struct tile_cache *cache)
{
	size_t before = cache->size;

	if (cache->budget.used > cache->budget.exempt)
		shrink_to(cache, 0);
	return cache->size < before;
}

static size_t tile_size(const struct tile_cache *cache)
{
	size_t side = (size_t)cache->pyramid->tile_side;

	return 4 * side * side;
}

static void enqueue(struct tile_cache *cache, struct queued_tile tile)
{
	size_t i = cache->queued;

	if (i == TILE_QUEUE_LENGTH && tile.urgency >= cache->queue[--i].urgency)
		return;
	cache->queued = i + 1;
	for (; i > 0 && cache->queue[i - 1].urgency > tile.urgency; i--)
		cache->queue[i] = cache->queue[i - 1];
	cache->queue[i] = tile;
}

/* Returns the bytes that this adds to what the round wants. */
static size_t want(struct tile_cache *cache, struct queued_tile wanted, enum tile_need need)
{
	struct cached_tile *tile;

	while ((tile = hash_get(&cache->tiles, number_of(wanted.key)))) {
		bool is_new = tile->wanted != cache->round;

		/*
		 * What failed is tried again when the view comes back: the cause may have passed.
		 */
		if (!tile->job && tile->status == TILE_FAILED && tile->wanted + 1 < cache->round) {
			drop(cache, tile);
			break;
		}
		tile->wanted = cache->round;
		TAILQ_REMOVE(&cache->by_use, tile, link);
		TAILQ_INSERT_TAIL(&cache->by_use, tile, link);
		if (tile->job || tile->image)
			return is_new ? tile_size(cache) : 0;
		if (need == NEED_STAND_IN || !pyramid_parent(cache->pyramid, &wanted.key))
			return 0;
	}
	enqueue(cache, wanted);
	return tile_size(cache);
}

/* Marks the wanted tiles, queues those that are missing, and cancels the jobs of the others. */
static void start_round(struct tile_cache *cache)
{
	size_t size = 0;

	cache->round++;
	cache->queued = cache->next = 0;
	for (int i = 0; i < TILE_PLAN_PARTS; i++) {
		struct tile_range part = cache->plan.parts[i];
		struct vertex middle = box_middle(
			box_of_rect(part.need == NEED_AHEAD ? cache->shown.tiles : part.tiles));

		for (int32_t y = part.tiles.y0; y < part.tiles.y1; y++) {
			for (int32_t x = part.tiles.x0; x < part.tiles.x1; x++) {
				double distance = hypot(x + 0.5 - middle.x, y + 0.5 - middle.y);

				if (part.need != NEED_AHEAD ||
				    (size < cache->capacity &&
				     !rect_holds(cache->shown.tiles, x, y)))
					size += want(cache,
						     (struct queued_tile){
							     { part.level, x, y },
							     i + distance / (distance + 1) },
						     part.need);
			}
		}
	}
	for (struct cached_tile *tile = TAILQ_FIRST(&cache->by_use), *next;
	     tile && tile->wanted != cache->round && cache->running > 0; tile = next) {
		next = TAILQ_NEXT(tile, link);
		if (tile->job)
			drop(cache, tile);
	}
}

static bool is_opaque(const struct image *image)
{
	uint32_t all = UINT32_MAX;

	for (size_t i = 0; i < image_pixel_count(image); i++)
		all &= image->pixels[i];
	return all >> 24 == 255;
}

static void run_job(struct job *job)
{
	struct tile_job *read = (struct tile_job *)job;

	read->status = pyramid_read(read->pyramid, read->key, &read->reading);
	read->is_opaque = read->status == TILE_READ && !read->pyramid->overview &&
			  is_opaque(read->reading.image);
}

/* Each tile counts once, however often it is tried. */
static void report_failure(struct tile_cache *cache, struct tile_key key, const struct error *error)
{
	size_t count = cache->failures.count;

	if (hash_get(&cache->failures, number_of(key)))
		return;
	if (count < MAX_REMEMBERED)
		hash_put(&cache->failures, &cache->pool, number_of(key), cache, NULL);
	cache->stats->tiles_failed++;
	if (count < MAX_LOGGED)
		log_line("%s", error->message);
	else if (count == MAX_LOGGED)
		log_line("%s: more tiles have failed, and are only counted", cache->pyramid->path);
}

/* Tells of the tiles in view that it is, or stands in for. */
static void announce(const struct tile_cache *cache, const struct cached_tile *tile)
{
	const struct pyramid *pyramid = cache->pyramid;
	struct tile_key key = tile->key;
	int level = cache->shown.level;
	struct box own =
		pyramid_box_of(pyramid, key.level, rect_at(key.x, key.y, (struct size){ 1, 1 }));

	/* A plan's tile stands in only for what is painted after it has come. */
	if (pyramid->overview) {
		if (key.level == level)
			cache->listener.changed(cache->listener.data, own);
		return;
	}

	struct rect under =
		rect_intersection(cache->shown.tiles, pyramid_tiles_in(pyramid, level, own));

	for (int32_t y = under.y0; y < under.y1; y++) {
		for (int32_t x = under.x0; x < under.x1; x++) {
			if (key.level != level &&
			    tile_cache_find_image(cache, (struct tile_key){ level, x, y }) != tile)
				continue;

			struct box box = pyramid_box_of(pyramid, level,
							rect_at(x, y, (struct size){ 1, 1 }));

			cache->listener.changed(cache->listener.data,
						box_grown(box, 2 * pyramid_pixel(pyramid, level)));
		}
	}
}

static void keep_result(struct tile_cache *cache, struct tile_job *read)
{
	struct cached_tile *tile = read->tile;

	tile->job = NULL;
	tile->status = read->status;
	tile->is_opaque = read->is_opaque;
	if (read->status == TILE_READ) {
		/* Its memory moves from the job's budget to the cache's, which has set it aside. */
		tile->image = read->reading.image;
		tile->size = MIN(read->budget.used, read->budget.limit);
		read->budget.limit -= tile->size;
		cache->size += tile->size;
		cache->images.used += tile->size;
		pool_adopt(&tile->pool, tile->image);
	}
	cache->stats->tiles_read += read->reading.read_count;
	if (read->reading.has_failed)
		report_failure(cache, tile->key, &read->reading.error);
	announce(cache, tile);
}

static void start_jobs(struct tile_cache *cache, bool may_start_round);

static void end_job(struct job *job)
{
	struct tile_job *read = (struct tile_job *)job;
	struct tile_cache *cache = read->cache;

	if (read->tile && job->cancelled)
		drop(cache, read->tile);
	else if (read->tile)
		keep_result(cache, read);
	pool_clear(&read->reading.pool);
	budget_give(&cache->budget, read->budget.limit);
	pyramid_release(read->pyramid);
	free(read);
	cache->running--;
	start_jobs(cache, true);
	cache->listener.job_ended(cache->listener.data);
}

static struct cached_tile *add_tile(struct tile_cache *cache, struct tile_key key)
{
	struct cached_tile *tile = pool_alloc(&cache->pool, 1, sizeof(*tile), NULL);

	if (!tile || !hash_add(&cache->tiles, &cache->pool, number_of(key), tile, NULL)) {
		pool_free(&cache->pool, tile);
		return NULL;
	}
	*tile = (struct cached_tile){ key, .status = TILE_FAILED, .wanted = cache->round,
				      .pool.budget = &cache->images };
	TAILQ_INSERT_TAIL(&cache->by_use, tile, link);
	return tile;
}

/* False if it has to wait for memory that a running job will give back. */
static bool start_job(struct tile_cache *cache, struct tile_key key)
{
	size_t size = pyramid_reading_size(cache->pyramid);
	size_t coming = ((size_t)cache->running + 1) * tile_size(cache);
	size_t kept = cache->pyramid->overview ? EXTRA : cache->capacity;
	struct error error;

	shrink_to(cache, kept - MIN(coming, kept));

	bool has_room = budget_take(&cache->budget, size, &error) ||
			(tile_cache_trim(cache) && budget_take(&cache->budget, size, &error));

	if (!has_room && cache->running > 0)
		return false;

	struct cached_tile *tile = add_tile(cache, key);
	struct tile_job *read = tile && has_room ? malloc(sizeof(*read)) : NULL;

	if (!read) {
		if (has_room) {
			budget_give(&cache->budget, size);
			(void)fail_memory(&error);
		}
		error_locate(&error, "%s: tile %d/%d/%d", cache->pyramid->path, key.level, key.x,
			     key.y);
		report_failure(cache, key, &error);
		return true;
	}
	*read = (struct tile_job){ { run_job, end_job, .priority = JOB_FOR_FRAME },
				   cache,
				   tile,
				   pyramid_hold(cache->pyramid),
				   key,
				   .budget.limit = size };
	read->reading.pool.budget = &read->budget;
	read->reading.cancelled = &read->job.cancelled;
	tile->job = read;
	cache->running++;
	jobs_submit(cache->jobs, &read->job);
	return true;
}

/*
 * No more than there are threads, so that the order can change until the last moment. A plan's are
 * drawn in turn, and a few that wait are enough to keep the helper at work during a frame.
 */
static int most_running(const struct tile_cache *cache)
{
	int threads = jobs_thread_count(cache->jobs);

	return cache->pyramid->overview ? MIN(threads, 3) : threads;
}

static void start_jobs(struct tile_cache *cache, bool may_start_round)
{
	while (cache->pyramid && cache->running < most_running(cache)) {
		/* The queue may have been too short, and an absent tile makes its parent wanted. */
		if (cache->next == cache->queued && may_start_round) {
			start_round(cache);
			may_start_round = false;
		}
		if (cache->next == cache->queued)
			return;

		struct tile_key key = cache->queue[cache->next].key;

		if (!hash_get(&cache->tiles, number_of(key)) && !start_job(cache, key))
			return;
		cache->next++;
	}
}

static void change_pyramid(struct tile_cache *cache, struct pyramid *pyramid)
{
	while (!TAILQ_EMPTY(&cache->by_use))
		drop(cache, TAILQ_FIRST(&cache->by_use));
	pool_clear(&cache->pool);
	cache->tiles = cache->failures = (struct hash_table){ 0 };
	cache->plan = (struct tile_plan){ 0 };
	cache->queued = cache->next = 0;
	pyramid_release(cache->pyramid);
	cache->pyramid = pyramid ? pyramid_hold(pyramid) : NULL;
}

void tile_cache_update(struct tile_cache *cache, struct pyramid *pyramid,
		       const struct camera *camera)
{
	if (pyramid != cache->pyramid)
		change_pyramid(cache, pyramid);
	if (!pyramid)
		return;
	cache->capacity =
		SCREENS * (size_t)4 * (size_t)rect_area(rect_at(0, 0, camera->screen)) + EXTRA;
	budget_exempt_more(&cache->budget, cache->capacity + EXEMPT_EXTRA);
	cache->shown = tiles_in_view(pyramid, camera, camera->pose);
	if (!tile_plan_update(&cache->plan, pyramid, camera))
		return;
	start_round(cache);
	start_jobs(cache, false);
}
