/*
 * The cheapest way between spots: along networks, across cells that differ in cost, and through
 * portals. astar.h is the quick case of one floor, all of whose free cells cost the same.
 */
#pragma once

#include "nav/astar.h"
#include "nav/cost_field.h"
#include "nav/network.h"

#define WALKING_SPEED 1.3 /* metres a second */
/* What a change of floor costs; and in map pixels, if there is no scale. */
#define FLOOR_CHANGE_SECONDS 20
#define FLOOR_CHANGE_PIXELS 100

struct spot_list {
	struct spot *spots;
	size_t count;
};

/* The network is finished, and the portals that can be used have their spots. */
struct site_search *site_search_create(const struct network *network, struct cost_field *field,
				       struct spot_list goals, bool diagonal, struct error *error);
void site_search_destroy(struct site_search *search);

/* More may be added once it is exhausted. One that it has reached is left as it is. */
bool site_search_add_start(struct site_search *search, struct spot start, struct error *error);

/* Looks at no more than that many spots. */
enum search_state site_search_run(struct site_search *search, size_t effort, struct error *error);

/* Gives the way that was found, from its start, in memory from that pool. */
bool site_search_trace(const struct site_search *search, struct pool *pool, struct spot_list *way,
		       struct error *error);

/* Gives the number of the start that it was reached from, counting from 1; or 0 if it was not. */
bool site_search_origin(struct site_search *search, struct spot spot, uint32_t *origin,
			struct error *error);

static inline bool spots_equal(struct spot a, struct spot b)
{
	return a.floor == b.floor && a.junction == b.junction && cell_equals(a.cell, b.cell);
}
