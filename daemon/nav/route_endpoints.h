/* The cells at which a route may start or end. */
#pragma once

#include "nav/astar.h"

/* Of a larger object, only the cells within this many steps of its centre, on each axis, count. */
#define ROUTE_OBJECT_REACH 128

/* A route uses the cells in a place if it can, and otherwise the cells beside the place. */
enum route_tier {
	TIER_IN,
	TIER_BESIDE,
	TIER_COUNT,
};

struct route_end {
	struct cell_list tiers[TIER_COUNT];
	char name[128]; /* for messages */
};

struct route_place {
	struct cell cell;
	const struct object *object; /* whose centre that is, or NULL */
	bool or_beside;		     /* if the cell is blocked, one beside it will do */
};

/* Each fails if it finds no cell. A start can be a blocked cell, since feet can leave one. */
bool route_find_start(const struct map *map, const struct route_place *place, struct pool *pool,
		      struct route_end *end, struct error *error);
bool route_find_goal(const struct map *map, const struct route_place *place, struct pool *pool,
		     struct route_end *end, struct error *error);
