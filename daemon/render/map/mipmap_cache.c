#include "render/map/mipmap_cache.h"

#include <sys/mman.h>

#include "render/map/paint_layers.h"
#include "render/map/scale.h"

#define CHUNK_BITS 7
#define SIDE (1 << CHUNK_BITS)
/* Pixels are made in groups of this many in a row, as canvas_reduce() makes them. */
#define GROUP 4

/*
 * For each thread: enough for a band's chunks and those that one of them is made from, or no band
 * would end. These do not count against --memory-limit, so that the picture never depends on what
 * is left of it.
 */
#define MIN_CHUNKS 40
#define BUDGET_DIVISOR 4

/* A large map is approximated where a tile is this few pixels, and always from this level. */
#define APPROXIMATED_TILE 4
#define ALWAYS_APPROXIMATED 5
/* Above this, one approximation could meet too many objects to fit into a frame. */
#define LAST_APPROXIMATED 7

struct chunk_store {
	uint32_t pixels[SIDE * SIDE + IMAGE_SLACK];
	uint32_t valid[SIDE]; /* for each row, a bit for each group */
};

#define STORES_SIZE (MIPMAP_MAX_CHUNKS * sizeof(struct chunk_store))

void mipmap_cache_init(struct mipmap_cache *cache, struct budget *budget, int thread_count)
{
	cache->least_count = MIN_CHUNKS * thread_count;
	cache->budget.exempt = (size_t)cache->least_count * sizeof(struct chunk_store);
	cache->budget.limit = MAX(budget->limit / BUDGET_DIVISOR, cache->budget.exempt);
	cache->budget.parent = budget;
	cache->budget.is_cache = true;
	for (size_t i = 0; i < LENGTH(cache->tiles); i++)
		reduced_tiles_init(&cache->tiles[i], budget);
	pthread_mutex_init(&cache->lock, NULL);
	pthread_cond_init(&cache->released, NULL);
}

void mipmap_cache_clear(struct mipmap_cache *cache)
{
	if (!cache->stores)
		return;
	munmap(cache->stores, STORES_SIZE);
	cache->stores = NULL;
	budget_give(&cache->budget, (size_t)cache->count * sizeof(struct chunk_store));
	for (size_t i = 0; i < LENGTH(cache->tiles); i++)
		reduced_tiles_clear(&cache->tiles[i]);
	cache->count = 0;
}

/* In the pixels of its level, like all rectangles here that are not the map's. */
static struct rect rect_of(const struct chunk *chunk)
{
	return rect_at(chunk->at.x * SIDE, chunk->at.y * SIDE, (struct size){ SIDE, SIDE });
}

static struct canvas canvas_of(const struct paint_context *context, const struct chunk *chunk,
			       struct rect rect)
{
	return (struct canvas){
		rect, &chunk->store->pixels[(rect.y0 & (SIDE - 1)) * SIDE + (rect.x0 & (SIDE - 1))],
		SIDE, context->band.kernels
	};
}

/* The bits of the groups that a part of a chunk touches. */
static uint32_t groups_of(struct rect rect)
{
	return UINT32_MAX << (rect.x0 & (SIDE - 1)) / GROUP &
	       UINT32_MAX >> (31 - ((rect.x1 - 1) & (SIDE - 1)) / GROUP);
}

static void set_valid(struct chunk *chunk, struct rect rect, bool is_valid)
{
	uint32_t groups = groups_of(rect);

	for (int32_t y = rect.y0; y < rect.y1; y++) {
		uint32_t *row = &chunk->store->valid[y & (SIDE - 1)];

		*row = is_valid ? *row | groups : *row & ~groups;
	}
}

/*
 * A rectangle of whole groups that are not valid, in a part of the chunk. Empty if there is none.
 */
static struct rect find_invalid(const struct chunk *chunk, struct rect within)
{
	const uint32_t *valid = chunk->store->valid;
	uint32_t groups = groups_of(within);

	for (int32_t y = within.y0; y < within.y1; y++) {
		uint32_t invalid = groups & ~valid[y & (SIDE - 1)];

		if (!invalid)
			continue;

		uint32_t run = invalid & ~(invalid + (invalid & -invalid)); /* the lowest */
		struct rect rect = { chunk->at.x * SIDE + GROUP * __builtin_ctz(run), y,
				     chunk->at.x * SIDE + GROUP * (32 - __builtin_clz(run)),
				     y + 1 };

		while (rect.y1 < within.y1 && !(valid[rect.y1 & (SIDE - 1)] & run))
			rect.y1++;
		return rect;
	}
	return (struct rect){ 0 };
}

/* Adds that many free chunks, or none. */
static bool grow(struct mipmap_cache *cache, int count)
{
	if (cache->count + count > MIPMAP_MAX_CHUNKS ||
	    !budget_take(&cache->budget, (size_t)count * sizeof(struct chunk_store), NULL))
		return false;
	for (; count > 0; count--, cache->count++)
		cache->chunks[cache->count] =
			(struct chunk){ .store = &cache->stores[cache->count] };
	return true;
}

/* Faulting in small pages would take a third of the time to a sharp view. */
static void map_stores(struct mipmap_cache *cache)
{
	void *stores =
		mmap(NULL, STORES_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (stores == MAP_FAILED)
		return;
	madvise(stores, STORES_SIZE, MADV_HUGEPAGE);
	cache->stores = stores;
	grow(cache, cache->least_count);
}

static bool has_chunks(struct mipmap_cache *cache)
{
	pthread_mutex_lock(&cache->lock);
	if (!cache->stores)
		map_stores(cache);

	bool has = cache->count > 0;

	pthread_mutex_unlock(&cache->lock);
	return has;
}

/* That chunk as far as it is done; else a free one or the oldest, as new. */
static struct chunk *find_chunk(struct mipmap_cache *cache, int level, struct offset at)
{
	struct chunk *oldest = cache->chunks, *end = cache->chunks + cache->count;

	for (struct chunk *chunk = cache->chunks; chunk < end; chunk++) {
		if (chunk->level == level && chunk->at.x == at.x && chunk->at.y == at.y)
			return chunk;
		if (oldest->is_held || (!chunk->is_held && chunk->used < oldest->used))
			oldest = chunk;
	}
	if (oldest->used != 0 && grow(cache, 1))
		oldest = end;
	*oldest = (struct chunk){ level, at, .is_new = true, .store = oldest->store };
	return oldest;
}

/* A thread that holds one waits only for those of finer levels, so no two wait for each other. */
static struct chunk *hold(struct mipmap_cache *cache, int level, struct offset at)
{
	struct chunk *chunk;

	pthread_mutex_lock(&cache->lock);
	while ((chunk = find_chunk(cache, level, at))->is_held)
		pthread_cond_wait(&cache->released, &cache->lock);
	chunk->is_held = true;
	pthread_mutex_unlock(&cache->lock);
	/* This may fault in a huge page, for which no other thread should wait. */
	if (chunk->is_new)
		set_valid(chunk, rect_of(chunk), false);
	chunk->is_new = false;
	return chunk;
}

/* One that is not worth keeping is the first to go. */
static void release(struct mipmap_cache *cache, struct chunk *chunk, bool is_worth_keeping)
{
	pthread_mutex_lock(&cache->lock);
	chunk->is_held = false;
	chunk->used = is_worth_keeping ? ++cache->clock : 0;
	pthread_mutex_unlock(&cache->lock);
	pthread_cond_broadcast(&cache->released);
}

static struct rect map_rect_of(const struct chunk *chunk)
{
	return rect_scaled(rect_of(chunk), 1 << chunk->level);
}

static bool can_approximate(const struct map *map, int level)
{
	struct size tile = map->grid.tile;

	return map->is_large && level > MIPMAP_FIRST_LEVEL &&
	       (level >= ALWAYS_APPROXIMATED || MAX(tile.width, tile.height) <= APPROXIMATED_TILE
											<< level);
}

/* Where cells are smaller than pixels, that would miss some, so the level below is reduced. */
static bool is_approximated(const struct map *map, const struct chunk *chunk)
{
	struct size brick = rect_size(grid_brick(&map->grid));
	bool shows_each_cell = MIN(brick.width, brick.height) >= 1 << chunk->level;

	if (!rect_overlaps(map_rect_of(chunk), map->drawn_bounds))
		return chunk->level > MIPMAP_FIRST_LEVEL;
	return can_approximate(map, chunk->level) &&
	       ((shows_each_cell && chunk->level <= LAST_APPROXIMATED) ||
		!can_approximate(map, chunk->level - 1));
}

static bool is_made_of_tiles(const struct map *map, int level)
{
	return map->reduces_tiles && level <= REDUCED_TILES_LAST_LEVEL &&
	       !can_approximate(map, level);
}

/* Paints the map at its own size, and reduces that. */
static enum paint_status compose(struct paint_context *context, const struct canvas *canvas)
{
	const int32_t factor = 1 << MIPMAP_FIRST_LEVEL;
	struct bands bands = bands_start(rect_scaled(canvas->rect, factor), &context->unreduced);
	enum paint_status status = PAINT_DONE;
	struct canvas band;

	bands.size.width = factor * rect_width(canvas->rect);
	bands.size.height = BAND_PIXELS / bands.size.width & -factor;
	while (bands_next(&bands, &band)) {
		if (paint_layers(context, &band, 0) == PAINT_PENDING)
			status = PAINT_PENDING;
		canvas_reduce(canvas, &band, MIPMAP_FIRST_LEVEL);
	}
	return status;
}

static bool complete(struct paint_context *context, struct chunk *chunk, struct rect wanted,
		     usec_t deadline);

/* Makes as much of the rectangle, from its top left, as one chunk of the finer level has. */
static bool reduce(struct paint_context *context, struct chunk *chunk, struct rect *rect,
		   usec_t deadline)
{
	struct chunk *finer =
		hold(context->mipmaps, chunk->level - 1,
		     (struct offset){ rect->x0 >> (CHUNK_BITS - 1), rect->y0 >> (CHUNK_BITS - 1) });
	struct canvas from =
		canvas_of(context, finer, rect_intersection(rect_scaled(*rect, 2), rect_of(finer)));
	bool is_complete = complete(context, finer, from.rect, deadline);

	if (is_complete) {
		rect->x1 = from.rect.x1 / 2;
		rect->y1 = from.rect.y1 / 2;

		struct canvas to = canvas_of(context, chunk, *rect);

		canvas_reduce(&to, &from, 1);
		chunk->is_pending |= finer->is_pending;
	}
	release(context->mipmaps, finer, !is_complete);
	return is_complete;
}

/*
 * Makes the rectangle, or cuts it to the part that it has made. False if the deadline came first.
 */
static bool make(struct paint_context *context, struct chunk *chunk, struct rect *rect,
		 usec_t deadline)
{
	const struct map *map = context->scene->map;
	struct canvas canvas = canvas_of(context, chunk, *rect);
	int level = chunk->level;

	if (level > MIPMAP_FIRST_LEVEL && !is_approximated(map, chunk) &&
	    !is_made_of_tiles(map, level)) {
		/* Two tiles far apart have a million empty chunks between them. */
		return (level > ALWAYS_APPROXIMATED && map->is_large &&
			paint_layers_if_bare(context, &canvas, level, map_rect_of(chunk))) ||
		       reduce(context, chunk, rect, deadline);
	}
	/* A slow processor can use up its time on the parts of the band that it has made before. */
	if (context->has_made_mipmap && context->clock() >= deadline)
		return false;
	context->has_made_mipmap = true;
	if (is_made_of_tiles(map, level)) {
		reduced_tiles_paint(&context->mipmaps->tiles[context->thread], context, level,
				    &canvas);
		return true;
	}

	enum paint_status status = level == MIPMAP_FIRST_LEVEL
					   ? compose(context, &canvas)
					   : paint_layers(context, &canvas, level);

	chunk->is_pending |= status == PAINT_PENDING;
	return true;
}

static bool complete(struct paint_context *context, struct chunk *chunk, struct rect wanted,
		     usec_t deadline)
{
	for (struct rect rect; !rect_is_empty(rect = find_invalid(chunk, wanted));) {
		if (!make(context, chunk, &rect, deadline))
			return false;
		set_valid(chunk, rect, true);
	}
	return true;
}

bool mipmap_cache_fetch(struct paint_context *context, int level, const struct canvas *canvas,
			usec_t deadline)
{
	struct mipmap_cache *cache = context->mipmaps;
	/* From very far, the view has more map pixels than can be counted. */
	int32_t reach = level > MIPMAP_LAST_LEVEL ? 0 : WORLD_REACH / 4 * 5 >> level & -SIDE;
	struct rect rect = rect_intersection(canvas->rect, rect_grown((struct rect){ 0 }, reach));

	if (!rect_equals(rect, canvas->rect))
		canvas_fill(canvas, canvas->rect, scene_background(context->scene));
	if (rect_is_empty(rect))
		return true;

	struct canvas part = canvas_part(canvas, rect);

	/* If there is no memory: an approximation needs none. */
	if (!has_chunks(cache)) {
		context->is_pending |= paint_layers(context, &part, level) == PAINT_PENDING;
		return true;
	}
	for (int32_t y = rect.y0 >> CHUNK_BITS; y <= (rect.y1 - 1) >> CHUNK_BITS; y++) {
		for (int32_t x = rect.x0 >> CHUNK_BITS; x <= (rect.x1 - 1) >> CHUNK_BITS; x++) {
			struct chunk *chunk = hold(cache, level, (struct offset){ x, y });
			struct canvas source =
				canvas_of(context, chunk, rect_intersection(rect, rect_of(chunk)));
			bool is_complete = complete(context, chunk, source.rect, deadline);

			if (is_complete)
				canvas_draw_canvas(canvas, &source, (struct offset){ 0, 0 }, 255);
			context->is_pending |= chunk->is_pending;
			release(cache, chunk, true);
			if (!is_complete)
				return false;
		}
	}
	return true;
}

void mipmap_cache_evict_pending(struct mipmap_cache *cache)
{
	for (int i = 0; i < cache->count; i++) {
		if (cache->chunks[i].is_pending)
			cache->chunks[i] = (struct chunk){ .store = cache->chunks[i].store };
	}
}

void mipmap_cache_invalidate(struct mipmap_cache *cache, struct rect map_pixels)
{
	for (struct chunk *chunk = cache->chunks; chunk < cache->chunks + cache->count; chunk++) {
		struct rect cut = rect_intersection(map_rect_of(chunk), map_pixels);
		int level = chunk->level;

		if (level > 0 && !rect_is_empty(cut))
			set_valid(chunk,
				  (struct rect){ cut.x0 >> level, cut.y0 >> level,
						 ((cut.x1 - 1) >> level) + 1,
						 ((cut.y1 - 1) >> level) + 1 },
				  false);
	}
}
