/* Finds a shortest path round blocked cells. It uses a snapshot, so any one thread can run it. */
#pragma once

#include "nav/route_endpoints.h"

struct route {
	struct pool pool;
	struct terrain terrain;
	struct route_end from, to;
	bool diagonal;

	int attempt; /* counts through the pairs of start tier and goal tier */
	struct search *search;
	/* A search from the other end, which quickly finds out if a goal is walled in. */
	struct search *probe;
	bool has_probed;

	struct cell_list way; /* empty until it is found */
};

/* With `diagonal`, a step across a corner counts as the root of 2. Hexagons have no such steps. */
struct route *route_create(const struct map *map, const struct route_place *from,
			   const struct route_place *to, bool diagonal, struct error *error);
void route_destroy(struct route *route);

/* Searches a few thousand cells further. Fails if there is no way, or at a limit. */
bool route_advance(struct route *route, struct error *error);
