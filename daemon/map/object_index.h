/* The objects of one layer, in the order that they are painted, and found by where they are. */
#pragma once

#include "map/object.h"

/* All zeroes is none. */
struct object_index {
	struct object **all;
	size_t count;
	bool in_file_order; /* else from the top down */
	struct spatial_index index;
};

bool object_index_add(struct object_index *objects, struct pool *pool, struct object *object,
		      struct error *error);

/* Once all are added and placed. */
bool object_index_finish(struct object_index *objects, struct pool *pool, struct error *error);

#define OBJECT_SEARCH_WINDOW 65536

/*
 * Goes through the objects whose bounds meet a rectangle of map pixels, the lowest first. It marks
 * them in a bitmap, a window of orders at a time, so it neither sorts nor allocates.
 */
struct object_search {
	const struct object_index *objects;
	struct rect rect;
	size_t first, next_first; /* the orders at which this window and the next one start */
	size_t word, end;	  /* the words of the bitmap that are left */
	uint64_t found[OBJECT_SEARCH_WINDOW / 64];
};

void object_search_start(struct object_search *search, const struct object_index *objects,
			 struct rect rect);
/* NULL after the last. */
const struct object *object_search_next(struct object_search *search);
