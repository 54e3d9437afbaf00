#include "render/map/mipmap_cache.h"

#include "render/map/paint_layers.h"
#include "render/map/scale.h"

#define CHUNK_BITS 7
#define SIDE (1 << CHUNK_BITS)
#define CHUNK_PIXELS ((size_t)SIDE * SIDE + IMAGE_SLACK)
#define PARTS 4

/* Enough for a band's chunks and those that one of them is made from, or no band would end. */
#define MIN_CHUNKS 32
/* Of --memory-limit, so that a `load` is not refused for the sake of a cache. */
#define BUDGET_DIVISOR 4

/* A large map is approximated where a tile is this few pixels, and always from this level. */
#define APPROXIMATED_TILE 4
#define ALWAYS_APPROXIMATED 5
/* Above this, one approximation could meet too many objects to fit into a frame. */
#define LAST_APPROXIMATED 7

void mipmap_cache_clear(struct mipmap_cache *cache)
{
	pool_clear(&cache->pool);
	cache->count = 0;
}

static struct canvas canvas_of(const struct paint_context *context, const struct chunk *chunk)
{
	return (struct canvas){ rect_at(chunk->at.x * SIDE, chunk->at.y * SIDE,
					(struct size){ SIDE, SIDE }),
				chunk->pixels, SIDE, context->band.kernels };
}

/* Adds that many free chunks, or none. */
static bool grow(struct mipmap_cache *cache, int count)
{
	size_t total = (size_t)cache->count + (size_t)count;

	if (total > MIPMAP_MAX_CHUNKS ||
	    total * CHUNK_PIXELS * 4 > cache->pool.budget->limit / BUDGET_DIVISOR)
		return false;

	uint32_t *pixels = pool_alloc(&cache->pool, (size_t)count, CHUNK_PIXELS * 4, NULL);

	for (int i = 0; pixels && i < count; i++)
		cache->chunks[cache->count++] =
			(struct chunk){ .pixels = pixels + i * CHUNK_PIXELS };
	return pixels != NULL;
}

/* That chunk as far as it is done; else a free one or the oldest, emptied. */
static struct chunk *claim(struct mipmap_cache *cache, int level, struct offset at)
{
	struct chunk *oldest = cache->chunks, *end = cache->chunks + cache->count;

	for (struct chunk *chunk = cache->chunks; chunk < end; chunk++) {
		if (chunk->level == level && chunk->at.x == at.x && chunk->at.y == at.y) {
			chunk->used = ++cache->clock;
			return chunk;
		}
		if (chunk->used < oldest->used)
			oldest = chunk;
	}
	if (oldest->used != 0 && grow(cache, 1))
		oldest = end;
	*oldest = (struct chunk){ level, at, 0, false, ++cache->clock, oldest->pixels };
	return oldest;
}

static struct rect map_rect_of(const struct chunk *chunk)
{
	int32_t side = SIDE << chunk->level;

	return rect_at(chunk->at.x * side, chunk->at.y * side, (struct size){ side, side });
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

/* Paints the map at its own size, and reduces that. */
static void compose(struct paint_context *context, struct chunk *chunk)
{
	struct canvas canvas = canvas_of(context, chunk), band;
	struct bands bands = bands_start(map_rect_of(chunk), &context->unreduced);

	while (bands_next(&bands, &band)) {
		chunk->is_pending |= paint_layers(context, &band, 0) == PAINT_PENDING;
		canvas_reduce(&canvas, &band, MIPMAP_FIRST_LEVEL);
	}
}

static bool complete(struct paint_context *context, struct chunk *chunk, usec_t deadline);

static bool add_part(struct paint_context *context, struct chunk *chunk, usec_t deadline)
{
	struct offset at = { 2 * chunk->at.x + chunk->parts_done % 2,
			     2 * chunk->at.y + chunk->parts_done / 2 };
	struct canvas canvas = canvas_of(context, chunk);
	struct chunk *part = claim(context->mipmaps, chunk->level - 1, at);
	struct canvas finer = canvas_of(context, part);

	if (!complete(context, part, deadline))
		return false;
	canvas_reduce(&canvas, &finer, 1);
	part->used = 0; /* it has served, and is the first to go */
	chunk->used = ++context->mipmaps->clock;
	chunk->is_pending |= part->is_pending;
	chunk->parts_done++;
	return true;
}

static bool complete(struct paint_context *context, struct chunk *chunk, usec_t deadline)
{
	const struct map *map = context->scene->map;
	struct canvas canvas = canvas_of(context, chunk);

	if (chunk->parts_done == PARTS)
		return true;
	if (chunk->level > MIPMAP_FIRST_LEVEL && !is_approximated(map, chunk)) {
		/* Two tiles far apart have a million empty parts between them. */
		if (chunk->parts_done == 0 && chunk->level > ALWAYS_APPROXIMATED && map->is_large &&
		    paint_layers_if_bare(context, &canvas, chunk->level))
			chunk->parts_done = PARTS;
		while (chunk->parts_done < PARTS && add_part(context, chunk, deadline))
			continue;
		return chunk->parts_done == PARTS;
	}
	if (context->clock() >= deadline)
		return false;
	if (chunk->level == MIPMAP_FIRST_LEVEL)
		compose(context, chunk);
	else
		chunk->is_pending = paint_layers(context, &canvas, chunk->level) == PAINT_PENDING;
	chunk->parts_done = PARTS;
	return true;
}

bool mipmap_cache_fetch(struct paint_context *context, int level, const struct canvas *canvas,
			usec_t deadline)
{
	struct mipmap_cache *cache = context->mipmaps;
	struct rect rect = canvas->rect;

	/* Without memory for chunks: an approximation needs none. */
	if (cache->count == 0 && !grow(cache, MIN_CHUNKS)) {
		context->is_pending |= paint_layers(context, canvas, level) == PAINT_PENDING;
		return true;
	}
	for (int32_t y = rect.y0 >> CHUNK_BITS; y <= (rect.y1 - 1) >> CHUNK_BITS; y++) {
		for (int32_t x = rect.x0 >> CHUNK_BITS; x <= (rect.x1 - 1) >> CHUNK_BITS; x++) {
			struct chunk *chunk = claim(cache, level, (struct offset){ x, y });
			struct canvas source = canvas_of(context, chunk);

			if (!complete(context, chunk, deadline))
				return false;
			canvas_draw_canvas(canvas, &source, (struct offset){ 0, 0 }, 255);
			context->is_pending |= chunk->is_pending;
		}
	}
	return true;
}

void mipmap_cache_evict_pending(struct mipmap_cache *cache)
{
	for (int i = 0; i < cache->count; i++) {
		if (cache->chunks[i].is_pending)
			cache->chunks[i] = (struct chunk){ .pixels = cache->chunks[i].pixels };
	}
}

void mipmap_cache_evict(struct mipmap_cache *cache, struct rect map_pixels)
{
	for (int i = 0; i < cache->count; i++) {
		struct chunk *chunk = &cache->chunks[i];

		if (chunk->level > 0 && rect_overlaps(map_rect_of(chunk), map_pixels))
			*chunk = (struct chunk){ .pixels = chunk->pixels };
	}
}
