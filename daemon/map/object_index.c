#include "map/object_index.h"

#include <stdlib.h>
#include <string.h>

/* Searching this many pixels of the index takes about as long as trying one object. */
#define PIXELS_PER_OBJECT 4096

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

/* Tiled goes by the y in the file, even where that is not the screen's. */
static int from_the_top(const void *first, const void *second)
{
	const struct object *a = *(struct object *const *)first,
			    *b = *(struct object *const *)second;

	return a->y != b->y ? (a->y > b->y) - (a->y < b->y)
			    : (a->order > b->order) - (a->order < b->order);
}

bool object_index_finish(struct object_index *objects, struct pool *pool, struct error *error)
{
	if (objects->count == 0)
		return true;
	if (!objects->in_file_order)
		qsort(objects->all, objects->count, sizeof(struct object *), from_the_top);
	if (!spatial_index_reserve(&objects->index, pool, objects->count, error))
		return false;
	for (size_t i = 0; i < objects->count; i++) {
		objects->all[i]->order = i;
		spatial_index_place(&objects->index, &objects->all[i]->entry,
				    objects->all[i]->bounds);
	}
	return true;
}

void object_search_start(struct object_search *search, const struct object_index *objects,
			 struct rect rect)
{
	search->objects = objects;
	search->rect = rect;
	search->next_first = rect_is_empty(rect) ? SIZE_MAX : 0;
	search->word = search->end = 0;
}

static void mark(void *data, struct spatial_index_entry *entry)
{
	struct object_search *search = data;
	size_t order = CONTAINER_OF(entry, struct object, entry)->order,
	       bit = order - search->first;

	if (order < search->first)
		return;
	if (bit >= OBJECT_SEARCH_WINDOW) {
		search->next_first = MIN(search->next_first, order);
		return;
	}
	search->found[bit / 64] |= (uint64_t)1 << bit % 64;
	search->word = MIN(search->word, bit / 64);
	search->end = MAX(search->end, bit / 64 + 1);
}

static void fill_window(struct object_search *search)
{
	const struct object_index *objects = search->objects;
	size_t count = MIN(objects->count - search->next_first, OBJECT_SEARCH_WINDOW);

	search->first = search->next_first;
	search->next_first = search->word = SIZE_MAX;
	search->end = 0;
	memset(search->found, 0, howmany(count, 64) * sizeof(*search->found));
	if (rect_area(search->rect) / PIXELS_PER_OBJECT <= count) {
		spatial_index_search(&objects->index,
				     &(struct spatial_index_search){ search->rect, mark, search });
		return;
	}
	search->next_first = search->first + count;
	for (size_t i = search->first; i < search->first + count; i++) {
		if (rect_overlaps(objects->all[i]->bounds, search->rect))
			mark(search, &objects->all[i]->entry);
	}
}

const struct object *object_search_next(struct object_search *search)
{
	for (;;) {
		for (; search->word < search->end; search->word++) {
			uint64_t bits = search->found[search->word];

			search->found[search->word] = bits & (bits - 1);
			if (bits)
				return search->objects->all[search->first + 64 * search->word +
							    (size_t)__builtin_ctzll(bits)];
		}
		if (search->next_first >= search->objects->count)
			return NULL;
		fill_window(search);
	}
}
