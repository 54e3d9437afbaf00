#include "nav/route.h"

#include <stdlib.h>

#define EFFORT 8192
#define PROBE_EFFORT 256

struct route *route_create(const struct map *map, const struct route_place *from,
			   const struct route_place *to, bool diagonal, struct error *error)
{
	struct route *route = calloc(1, sizeof(*route));

	if (!route)
		return no_memory(error);
	route->pool.budget = map->pool.budget;
	route->terrain = map_hold_terrain(map);
	route->diagonal = diagonal;
	if (route_find_start(map, from, &route->pool, &route->from, error) &&
	    route_find_goal(map, to, &route->pool, &route->to, error))
		return route;
	route_destroy(route);
	return NULL;
}

static void end_attempt(struct route *route)
{
	search_destroy(route->search);
	search_destroy(route->probe);
	route->search = route->probe = NULL;
	route->has_probed = false;
	route->attempt++;
}

void route_destroy(struct route *route)
{
	if (!route)
		return;
	end_attempt(route);
	walls_release(route->terrain.walls);
	pool_clear(&route->pool);
	free(route);
}

/* The probe only saves time, so it is simply dropped if it fails or finds a path. */
static bool is_walled_in(struct route *route, struct cell_list starts, struct cell_list goals)
{
	if (!route->has_probed)
		route->probe = search_create(route->pool.budget, &route->terrain, goals, starts,
					     false, NULL);
	route->has_probed = true;
	if (!route->probe)
		return false;

	enum search_state state = search_run(route->probe, PROBE_EFFORT, NULL);

	if (state != SEARCH_GOES_ON) {
		search_destroy(route->probe);
		route->probe = NULL;
	}
	return state == SEARCH_EXHAUSTED;
}

static enum search_state run_attempt(struct route *route, struct error *error)
{
	struct cell_list starts = route->from.tiers[route->attempt % TIER_COUNT];
	struct cell_list goals = route->to.tiers[route->attempt / TIER_COUNT];

	if (starts.count == 0 || goals.count == 0)
		return SEARCH_EXHAUSTED;
	if (!route->search)
		route->search = search_create(route->pool.budget, &route->terrain, starts, goals,
					      route->diagonal, error);
	if (!route->search)
		return SEARCH_FAILED;

	enum search_state state = search_run(route->search, EFFORT, error);

	return state == SEARCH_GOES_ON && is_walled_in(route, starts, goals) ? SEARCH_EXHAUSTED
									     : state;
}

bool route_advance(struct route *route, struct error *error)
{
	enum search_state state = run_attempt(route, error);

	if (state == SEARCH_GOES_ON)
		return true;
	if (state == SEARCH_FOUND && !search_trace(route->search, &route->pool, &route->way, error))
		state = SEARCH_FAILED;
	end_attempt(route);
	if (state == SEARCH_EXHAUSTED && route->attempt == TIER_COUNT * TIER_COUNT)
		return fail(error, ERROR_NOT_NOW, "there is no way from %s to %s", route->from.name,
			    route->to.name);
	return state != SEARCH_FAILED;
}
