/* The cells at which a route may start or end. */
#pragma once

#include "nav/astar.h"

/* Of a larger object, only the cells within this many steps of its place, on each axis, count. */
#define ROUTE_OBJECT_REACH 128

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

struct route_end {
	struct cell_list tiers[TIER_COUNT];
	char name[128]; /* for messages */
};

struct route_place {
	struct cell cell;
	const struct object *object; /* that the cell is in, or NULL */
	bool or_beside;		     /* if the cell is blocked, one beside it will do */
};

/* Each fails if it finds no cell. A start can be a blocked cell, since feet can leave one. */
bool route_find_start(const struct map *map, const struct route_place *place, struct pool *pool,
		      struct route_end *end, struct error *error);
bool route_find_goal(const struct map *map, const struct route_place *place, struct pool *pool,
		     struct route_end *end, struct error *error);
