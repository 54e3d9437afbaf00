/* The cells at which a route may start or end. */
#pragma once

#include "nav/astar.h"

/* Of a larger object, only the cells within this many steps of its place, on each axis, count. */
#define ROUTE_OBJECT_REACH 128
#define ROUTE_NAME_SIZE 256

/*
 * A route uses the first of these that has a way. The middle comes first because a room's shape
 * often overhangs its walls, so its nearest cell can be outside them.
 */
enum route_tier {
	TIER_MIDDLE, /* the free cells in the place that are nearest to its own cell */
	TIER_IN,     /* its other free cells */
	TIER_BESIDE,
	TIER_COUNT,
};

struct place_cells {
	struct cell_list tiers[TIER_COUNT];
	char name[ROUTE_NAME_SIZE]; /* for messages */
};

struct route_place {
	const struct map *floor;
	struct vertex at;
	struct cell cell;
	const struct object *object; /* that the cell is in, or NULL */
	int32_t id;		     /* of that object, or of this feature; or 0 */
	char feature[256];	     /* the name of the overlay's feature that it is, or empty */
	bool or_beside;		     /* if the cell is blocked, one beside it will do */
};

void route_place_name(const struct route_place *place, char name[ROUTE_NAME_SIZE]);

/* Each fails if it finds no cell. A start can be a blocked cell, since feet can leave one. */
bool place_find_starts(const struct terrain *terrain, const struct route_place *place,
		       struct pool *pool, struct place_cells *end, struct error *error);
bool place_find_goals(const struct terrain *terrain, const struct route_place *place,
		      struct pool *pool, struct place_cells *end, struct error *error);
