/* The objects of one layer, in the order that they are painted, and found by where they are. */
#pragma once

#include "map/object.h"

/* All zeroes is none. */
struct object_index {
	struct object **all;
	size_t count;
	bool in_file_order; /* else from the top down */

	/* Each object is on the finest grid whose squares are as large, in that of its top left. */
	struct hash_table squares;
	uint32_t grids; /* a bit for each that has any */
	struct object **found;
};

bool object_index_add(struct object_index *objects, struct pool *pool, struct object *object,
		      struct error *error);

/* Once all are added and placed. */
bool object_index_finish(struct object_index *objects, struct pool *pool, struct error *error);

/*
 * Those whose bounds meet a rectangle of map pixels, the lowest first. They are in `found` until
 * the next search, so only the event loop may search.
 */
size_t object_index_search(const struct object_index *objects, struct rect rect);
