#include "map/object_index.h"

#include <stdlib.h>

#define FINEST_SHIFT 7

bool object_index_add(struct object_index *objects, struct pool *pool, struct object *object,
		      struct error *error)
{
	struct object **all =
		pool_grow(pool, objects->all, objects->count + 1, sizeof(struct object *), error);

	if (!all)
		return false;
	objects->all = all;
	object->order = objects->count;
	all[objects->count++] = object;
	return true;
}

static int by_order(const void *first, const void *second)
{
	const struct object *a = *(struct object *const *)first,
			    *b = *(struct object *const *)second;

	return (a->order > b->order) - (a->order < b->order);
}

/* Tiled goes by the y in the file, even where that is not the screen's. */
static int from_the_top(const void *first, const void *second)
{
	const struct object *a = *(struct object *const *)first,
			    *b = *(struct object *const *)second;

	return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : by_order(first, second);
}

/* A square's column takes at most 25 bits, which leaves room for the grid. */
static uint64_t square_key(int shift, int32_t col, int32_t row)
{
	return hash_key(row, col * 32 + shift);
}

static bool enter(struct object_index *objects, struct pool *pool, struct object *object,
		  struct error *error)
{
	struct rect bounds = object->bounds;
	int shift = FINEST_SHIFT;

	while (MAX(rect_width(bounds), rect_height(bounds)) > 1 << shift)
		shift++;
	objects->grids |= 1U << shift;

	uint64_t key = square_key(shift, bounds.x0 >> shift, bounds.y0 >> shift);

	object->next_near = hash_table_get(&objects->squares, key);
	return hash_table_put(&objects->squares, pool, key, object, error);
}

bool object_index_finish(struct object_index *objects, struct pool *pool, struct error *error)
{
	if (objects->count == 0)
		return true;
	if (!objects->in_file_order)
		qsort(objects->all, objects->count, sizeof(struct object *), from_the_top);
	for (size_t i = 0; i < objects->count; i++) {
		objects->all[i]->order = i;
		if (!enter(objects, pool, objects->all[i], error))
			return false;
	}
	objects->found = pool_alloc(pool, objects->count, sizeof(struct object *), error);
	return objects->found != NULL;
}

static size_t search_grid(const struct object_index *objects, int shift, struct rect rect,
			  size_t count)
{
	for (int32_t row = (rect.y0 >> shift) - 1; row <= (rect.y1 - 1) >> shift; row++) {
		for (int32_t col = (rect.x0 >> shift) - 1; col <= (rect.x1 - 1) >> shift; col++) {
			struct object *object =
				hash_table_get(&objects->squares, square_key(shift, col, row));

			for (; object; object = object->next_near) {
				if (rect_overlaps(object->bounds, rect))
					objects->found[count++] = object;
			}
		}
	}
	return count;
}

static size_t search_all(const struct object_index *objects, struct rect rect)
{
	size_t count = 0;

	for (size_t i = 0; i < objects->count; i++) {
		if (rect_overlaps(objects->all[i]->bounds, rect))
			objects->found[count++] = objects->all[i];
	}
	return count;
}

size_t object_index_search(const struct object_index *objects, struct rect rect)
{
	size_t count = 0;

	if (!objects->found)
		return 0;
	/* From far away, there are many more squares than objects. */
	if (rect_area(rect) >> 2 * FINEST_SHIFT > objects->count)
		return search_all(objects, rect);
	for (uint32_t grids = objects->grids; grids; grids &= grids - 1)
		count = search_grid(objects, __builtin_ctz(grids), rect, count);
	if (count > 1)
		qsort(objects->found, count, sizeof(struct object *), by_order);
	return count;
}
