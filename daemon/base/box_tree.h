/*
 * A packed R-tree: boxes that never move, found by where they are. Unlike a spatial_index, it
 * serves every zoom, since a search costs what it finds and not the area that it covers.
 */
#pragma once

#include "base/box.h"
#include "base/memory_pool.h"

/* Starts as { boxes, stride, count }. */
struct box_tree {
	const void *boxes; /* the first of an array; they are `stride` bytes apart */
	size_t stride, count;
	uint64_t *order;   /* their numbers in the lower halves, along a Hilbert curve */
	struct box *nodes; /* level after level, from those round the boxes to the root */
};

/* There is at least one box, and `hull` is round them all. */
bool box_tree_build(struct box_tree *tree, struct box hull, struct pool *pool, struct error *error);

/* Visits, in no order, the boxes that meet this one, until the visitor returns false. */
void box_tree_search(const struct box_tree *tree, struct box box,
		     bool (*visit)(void *data, size_t number), void *data);
