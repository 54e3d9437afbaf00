/* Finds the cheapest way between two places. It uses a snapshot, so any one thread can run it. */
#pragma once

#include "nav/legs.h"
#include "nav/route_ends.h"

/* After the first, these are the command table's choices. */
enum route_over {
	OVER_USUAL = -1,
	OVER_PATHS,
	OVER_CELLS,
};

struct route_options {
	enum route_over over;
	bool diagonal; /* a step across a corner counts as the root of 2; hexagons have none */
	bool smooth;
	int clearance;
	unsigned avoided; /* a bit for each portal_kind */
};

struct route_request {
	struct route_place from, to;
	/* A name or a class to take the nearest of, in place of `to`, whose floor may be NULL. */
	const char *sought;
	struct route_options options;
};

struct route {
	struct ground ground;
	struct route_request request;
	json_t *closures;
	struct route_end from, to;
	bool is_prepared;

	int attempt; /* counts through the pairs of start tier and goal tier */
	/* One floor whose free cells all cost the same takes the first, and any other the second.
	 */
	bool is_plain;
	struct search *search;
	struct site_search *site_search;
	/* A search from the other end, which quickly finds out if a goal is walled in. */
	struct search *probe;

	struct legs legs; /* none until the way is found */
	int32_t goal_id;  /* of the object that it then ends at, or 0 */
};

/* On the event loop. It holds the site and the closures, which may be NULL and must not change. */
struct route *route_create(struct site *site, json_t *closures, const struct route_request *request,
			   struct error *error);
void route_destroy(struct route *route);

/*
 * Searches a few thousand spots further. Fails if there is no way, or at a limit. Before the first
 * call, more shapes may be added to its ground.
 */
bool route_advance(struct route *route, const atomic_bool *cancelled, struct error *error);

/* Whether its routes follow paths where there are some, unless they are told otherwise. */
static inline bool site_prefers_paths(const struct site *site)
{
	return site_has_floors(site) || map_tiles(site->floors[0]);
}
