/* The objects of one layer, in the order that they are painted, and found by where they are. */
#pragma once

#include "map/object.h"

/* All zeroes is none. */
struct objects {
	struct object **all;
	size_t count;
	bool in_file_order; /* else from the top down */

	/* Each object is on the finest grid whose squares are as large, in that of its top left. */
	struct table squares;
	uint32_t grids; /* a bit for each that has any */
	struct object **found;
};

bool objects_add(struct objects *objects, struct pool *pool, struct object *object,
		 struct error *error);

/* Once all are added and placed. */
bool objects_finish(struct objects *objects, struct pool *pool, struct error *error);

/*
 * Those whose bounds meet a rectangle of map pixels, the lowest first. They are in `found` until
 * the next search, so only the event loop may search.
 */
size_t objects_search(const struct objects *objects, struct rect rect);
