#include "scene/items/polyline_cache.h"

#include <string.h>

#include "base/resource_probe.h"
#include "gfx/image.h"

/* What is kept takes no more than this, nor than that part of the memory limit. */
#define MOST_BYTES ((size_t)16 * 1024 * 1024)
#define BUDGET_SHARE 16

void polyline_cache_init(struct polyline_cache *well, struct budget *budget)
{
	*well = (struct polyline_cache){ .pool.budget = budget };
	TAILQ_INIT(&well->by_use);
}

/* Two squares can have the same key. Then only one of them is kept. */
static uint64_t square_key(struct square square)
{
	return square.version * 0xff51afd7ed558ccd + hash_key(square.col, square.row);
}

static bool squares_equal(struct square a, struct square b)
{
	return a.version == b.version && a.col == b.col && a.row == b.row;
}

static void forget(struct polyline_cache *well, struct raster_tile *tile)
{
	hash_table_remove(&well->by_square, square_key(tile->square));
	hash_table_release_if_empty(&well->by_square, &well->pool);
	TAILQ_REMOVE(&well->by_use, tile, by_use);
	LIST_REMOVE(tile, of_item);
	well->size -= tile->size;
	pool_free(&well->pool, tile);
}

const struct raster_tile *polyline_cache_recall(struct polyline_cache *well, struct square square)
{
	struct raster_tile *tile = hash_table_get(&well->by_square, square_key(square));

	if (!tile)
		return NULL;
	if (!squares_equal(tile->square, square)) {
		forget(well, tile);
		return NULL;
	}
	TAILQ_REMOVE(&well->by_use, tile, by_use);
	TAILQ_INSERT_TAIL(&well->by_use, tile, by_use);
	return tile;
}

void polyline_cache_keep(struct polyline_cache *well, struct raster_tiles *raster_tiles,
			 const struct raster_tile *tile)
{
	size_t most = MIN(MOST_BYTES, well->pool.budget->limit / BUDGET_SHARE);
	size_t bytes = tile->pixels ? 4 * (size_t)rect_area(tile->rect) : 0;
	size_t size = sizeof(*tile) + bytes + (bytes ? sizeof(uint32_t) * IMAGE_SLACK : 0);
	struct error ignored;

	while (well->size + size > most && !TAILQ_EMPTY(&well->by_use))
		forget(well, TAILQ_FIRST(&well->by_use));

	struct raster_tile *copy =
		probe_heap(&ignored) ? pool_alloc(&well->pool, 1, size, &ignored) : NULL;

	if (!copy || !hash_table_put(&well->by_square, &well->pool, square_key(tile->square), copy,
				     &ignored)) {
		pool_free(&well->pool, copy);
		/* So that a full budget is not held by inks that are never drawn again. */
		if (!TAILQ_EMPTY(&well->by_use))
			forget(well, TAILQ_FIRST(&well->by_use));
		return;
	}
	*copy = *tile;
	copy->size = size;
	if (tile->pixels)
		copy->pixels = memcpy(copy + 1, tile->pixels, bytes);
	TAILQ_INSERT_TAIL(&well->by_use, copy, by_use);
	LIST_INSERT_HEAD(raster_tiles, copy, of_item);
	well->size += size;
}

void polyline_cache_forget(struct polyline_cache *well, struct raster_tiles *raster_tiles)
{
	for (struct raster_tile *tile = LIST_FIRST(raster_tiles), *next; tile; tile = next) {
		next = LIST_NEXT(tile, of_item);
		forget(well, tile);
	}
}

void polyline_cache_empty(struct polyline_cache *well)
{
	while (!TAILQ_EMPTY(&well->by_use))
		forget(well, TAILQ_FIRST(&well->by_use));
}
