/*
 * What each cell of each floor costs to cross, where open ground costs 1 and a wall INFINITY. It
 * comes from the tiles, the shapes and the clearance, and is worked out in pages as they are
 * needed.
 */
#pragma once

#include "map/blocked_cells.h"
#include "nav/shapes.h"

#define FIELD_SIDE 32
#define FIELD_NODES (FIELD_SIDE * FIELD_SIDE)

/* A square of nodes: see grid.h. */
struct field_page {
	uint32_t floor, number;
	struct node origin;
	float costs[FIELD_NODES];
};

/* Starts with its first three members. */
struct cost_field {
	const struct shapes *shapes;
	const struct terrain *terrains; /* one for each floor */
	int clearance;

	struct hash_table by_place;
	struct field_page **pages, *last;
	const struct shape **weights; /* those that have one, and NULL */
};

struct field_page *field_find_page(struct cost_field *field, uint32_t floor, struct node node,
				   struct error *error);

static inline struct field_page *field_page_of(struct cost_field *field, uint32_t floor,
					       struct node node, struct error *error)
{
	const struct field_page *last = field->last;

	if (last && last->floor == floor &&
	    (uint32_t)((node.a ^ last->origin.a) | (node.b ^ last->origin.b)) < FIELD_SIDE)
		return field->last;
	return field_find_page(field, floor, node, error);
}

static inline uint32_t field_index(struct node node)
{
	return (uint32_t)((node.b & (FIELD_SIDE - 1)) * FIELD_SIDE + (node.a & (FIELD_SIDE - 1)));
}
