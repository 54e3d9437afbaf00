#include "scene/items/polyline_cache.h"

#include <string.h>

#include "base/resource_probe.h"
#include "gfx/image.h"

/* What is kept takes no more than this, nor than that part of the memory limit. */
#define MOST_BYTES ((size_t)16 * 1024 * 1024)
#define BUDGET_SHARE 16

void inkwell_init(struct inkwell *well, struct budget *budget)
{
	*well = (struct inkwell){ .pool.budget = budget };
	TAILQ_INIT(&well->by_use);
}

/* Two squares can have the same key. Then only one of them is kept. */
static uint64_t square_key(struct square square)
{
	return square.version * 0xff51afd7ed558ccd + table_key(square.col, square.row);
}

static bool squares_equal(struct square a, struct square b)
{
	return a.version == b.version && a.col == b.col && a.row == b.row;
}

static void forget(struct inkwell *well, struct ink *ink)
{
	table_remove(&well->by_square, square_key(ink->square));
	table_release_if_empty(&well->by_square, &well->pool);
	TAILQ_REMOVE(&well->by_use, ink, by_use);
	LIST_REMOVE(ink, of_item);
	well->size -= ink->size;
	pool_free(&well->pool, ink);
}

const struct ink *inkwell_recall(struct inkwell *well, struct square square)
{
	struct ink *ink = table_get(&well->by_square, square_key(square));

	if (!ink)
		return NULL;
	if (!squares_equal(ink->square, square)) {
		forget(well, ink);
		return NULL;
	}
	TAILQ_REMOVE(&well->by_use, ink, by_use);
	TAILQ_INSERT_TAIL(&well->by_use, ink, by_use);
	return ink;
}

void inkwell_keep(struct inkwell *well, struct inks *inks, const struct ink *ink)
{
	size_t most = MIN(MOST_BYTES, well->pool.budget->limit / BUDGET_SHARE);
	size_t bytes = ink->pixels ? 4 * (size_t)rect_area(ink->rect) : 0;
	size_t size = sizeof(*ink) + bytes + (bytes ? sizeof(uint32_t) * IMAGE_SLACK : 0);
	struct error ignored;

	while (well->size + size > most && !TAILQ_EMPTY(&well->by_use))
		forget(well, TAILQ_FIRST(&well->by_use));

	struct ink *copy =
		headroom_in_heap(&ignored) ? pool_alloc(&well->pool, 1, size, &ignored) : NULL;

	if (!copy ||
	    !table_put(&well->by_square, &well->pool, square_key(ink->square), copy, &ignored)) {
		pool_free(&well->pool, copy);
		/* So that a full budget is not held by inks that are never drawn again. */
		if (!TAILQ_EMPTY(&well->by_use))
			forget(well, TAILQ_FIRST(&well->by_use));
		return;
	}
	*copy = *ink;
	copy->size = size;
	if (ink->pixels)
		copy->pixels = memcpy(copy + 1, ink->pixels, bytes);
	TAILQ_INSERT_TAIL(&well->by_use, copy, by_use);
	LIST_INSERT_HEAD(inks, copy, of_item);
	well->size += size;
}

void inkwell_forget(struct inkwell *well, struct inks *inks)
{
	for (struct ink *ink = LIST_FIRST(inks), *next; ink; ink = next) {
		next = LIST_NEXT(ink, of_item);
		forget(well, ink);
	}
}

void inkwell_empty(struct inkwell *well)
{
	while (!TAILQ_EMPTY(&well->by_use))
		forget(well, TAILQ_FIRST(&well->by_use));
}
