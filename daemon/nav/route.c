#include "nav/route.h"

#include <stdio.h>
#include <stdlib.h>

#define EFFORT 8192
#define PROBE_EFFORT 256

struct route *route_create(struct site *site, json_t *closures, const struct route_request *request,
			   struct error *error)
{
	struct route *route = calloc(1, sizeof(*route));
	enum route_over over = request->options.over;

	if (!route)
		return no_memory(error);
	route->request = *request;
	route->closures = json_incref(closures);

	struct ground *ground = &route->ground;
	bool ok = ground_init(ground, site, error);

	if (ok && request->sought) {
		route->request.sought = pool_strdup(&ground->pool, request->sought, error);
		ok = route->request.sought != NULL;
	}
	ground->shapes.closures = closures;
	ground->shapes.sought = route->request.sought;
	ground->shapes.avoided = request->options.avoided;
	ground->shapes.wants_paths =
		over == OVER_USUAL ? site_prefers_paths(site) : over == OVER_PATHS;
	ground->field.clearance = request->options.clearance;
	if (ok)
		return route;
	route_destroy(route);
	return NULL;
}

static void end_attempt(struct route *route)
{
	search_destroy(route->search);
	search_destroy(route->probe);
	site_search_destroy(route->site_search);
	route->search = route->probe = NULL;
	route->site_search = NULL;
	route->attempt++;
}

void route_destroy(struct route *route)
{
	if (!route)
		return;
	end_attempt(route);
	ground_clear(&route->ground);
	json_decref(route->closures);
	free(route);
}

/* Those that cannot be reached at all are passed over. Rooms come before doors and portals. */
static bool find_sought(struct route *route, struct error *error)
{
	const struct shapes *shapes = &route->ground.shapes;
	const struct map *floor = route->request.to.floor;
	size_t count = 0;

	for (int pass = 0; pass < 2 && count == 0; pass++) {
		for (const struct shape *shape = shapes->all; shape < shapes->all + shapes->count;
		     shape++) {
			if (role_is_for_rooms(shape->role) == pass ||
			    !shape_is_sought(shapes, shape) ||
			    (floor && floor != shapes->site->floors[shape->floor]))
				continue;
			count++;
			if (!route_end_add_shape(&route->ground, shape, &route->to, error) &&
			    error->code != ERROR_NOT_NOW)
				return false;
		}
	}
	return count > 0 ? route->to.tiers[0].count > 0
			 : fail(error, ERROR_NO_SUCH,
				"no object has the name or the class \"%.200s\"", shapes->sought);
}

/* Whoever is in an area when it is closed may still leave it. */
static void open_areas_at(struct shapes *shapes, const struct route_place *place)
{
	for (struct shape *shape = shapes->all; shape < shapes->all + shapes->count; shape++) {
		if (shape->is_area && isinf(shape->cost) && shape->role == ROLE_NONE &&
		    shapes->site->floors[shape->floor] == place->floor &&
		    polygon_holds(shape->outline.corners, shape->outline.count, place->at))
			shape->cost = 1;
	}
}

static bool check_paths(const struct route *route, const struct map *floor, struct error *error)
{
	return route->request.options.over != OVER_PATHS || !floor ||
	       route->ground.network.has_floor[floor_number(floor)] ||
	       fail(error, ERROR_NOT_NOW, "over: %.200s has no lines in a layer named paths",
		    floor->floor_name ? floor->floor_name : "the map");
}

static bool is_plain(const struct ground *ground)
{
	for (size_t i = 0; i < ground->shapes.count; i++) {
		if (shape_has_weight(&ground->shapes.all[i]))
			return false;
	}
	return ground->site->count == 1 && !ground->network.has_floor[0] &&
	       ground->field.clearance == 0 && ground->terrains->walls->costs.count == 0;
}

static bool prepare(struct route *route, struct error *error)
{
	const struct route_request *request = &route->request;
	struct ground *ground = &route->ground;

	if (!ground_prepare(ground, error) || !check_paths(route, request->from.floor, error) ||
	    !check_paths(route, request->to.floor, error) ||
	    !route_end_add_place(ground, &request->from, true, &route->from, error) ||
	    !(request->sought
		      ? find_sought(route, error)
		      : route_end_add_place(ground, &request->to, false, &route->to, error)))
		return false;
	open_areas_at(&ground->shapes, &request->from);
	route->is_plain = is_plain(ground);
	return route->is_plain ||
	       (portals_find_spots(ground, error) && network_finish(&ground->network, error));
}

static struct cell_list cells_of(struct spot_list spots, struct pool *pool, struct error *error)
{
	struct cell_list list = { pool_alloc(pool, spots.count, sizeof(struct cell), error),
				  spots.count };

	for (size_t i = 0; list.cells && i < spots.count; i++)
		list.cells[i] = spots.spots[i].cell;
	return list;
}

/* The probe only saves time, so it is simply left out if it cannot be made. */
static bool start_plain(struct route *route, struct spot_list starts, struct spot_list goals,
			struct error *error)
{
	struct pool scratch = { .budget = route->ground.pool.budget };
	struct cell_list from = cells_of(starts, &scratch, error),
			 to = cells_of(goals, &scratch, error);
	const struct terrain *terrain = route->ground.terrains;

	if (from.cells && to.cells)
		route->search = search_create(scratch.budget, terrain, from, to,
					      route->request.options.diagonal, error);
	if (route->search)
		route->probe = search_create(scratch.budget, terrain, to, from, false, NULL);
	pool_clear(&scratch);
	return route->search != NULL;
}

static bool is_walled_in(struct route *route)
{
	enum search_state state =
		route->probe ? search_run(route->probe, PROBE_EFFORT, NULL) : SEARCH_GOES_ON;

	if (state != SEARCH_GOES_ON) {
		search_destroy(route->probe);
		route->probe = NULL;
	}
	return state == SEARCH_EXHAUSTED;
}

static enum search_state run_plain(struct route *route, struct spot_list starts,
				   struct spot_list goals, struct spot *last, struct error *error)
{
	if (!route->search && !start_plain(route, starts, goals, error))
		return SEARCH_FAILED;

	enum search_state state = search_run(route->search, EFFORT, error);
	struct cell_list way;

	if (state != SEARCH_FOUND)
		return state == SEARCH_GOES_ON && is_walled_in(route) ? SEARCH_EXHAUSTED : state;
	if (!search_trace(route->search, &route->ground.pool, &way, error) ||
	    !legs_of_cells(&route->ground, way, &route->legs, error))
		return SEARCH_FAILED;
	*last = (struct spot){ 0, NO_JUNCTION, way.cells[way.count - 1] };
	return state;
}

static enum search_state run_general(struct route *route, struct spot_list starts,
				     struct spot_list goals, struct spot *last, struct error *error)
{
	struct ground *ground = &route->ground;

	if (!route->site_search) {
		route->site_search = site_search_create(&ground->network, &ground->field, goals,
							route->request.options.diagonal, error);
		for (size_t i = 0; i < starts.count; i++) {
			if (!route->site_search ||
			    !site_search_add_start(route->site_search, starts.spots[i], error))
				return SEARCH_FAILED;
		}
	}

	enum search_state state = site_search_run(route->site_search, EFFORT / 2, error);
	struct spot_list way;

	if (state != SEARCH_FOUND)
		return state;
	if (!site_search_trace(route->site_search, &ground->pool, &way, error) ||
	    !legs_of_spots(ground, way, &route->legs, error))
		return SEARCH_FAILED;
	*last = way.spots[way.count - 1];
	return state;
}

static bool finish_legs(struct route *route, const atomic_bool *cancelled, struct error *error)
{
	for (struct leg *leg = route->legs.all; leg < route->legs.all + route->legs.count; leg++) {
		if (leg->cells.count > 0 &&
		    !leg_find_points(&route->ground, leg, route->request.options.smooth, cancelled,
				     error))
			return false;
	}
	return true;
}

static bool fail_no_way(const struct route_request *request, struct error *error)
{
	char from[ROUTE_NAME_SIZE], to[ROUTE_NAME_SIZE];

	route_place_name(&request->from, from);
	if (request->sought)
		snprintf(to, sizeof(to), "any \"%.100s\"", request->sought);
	else
		route_place_name(&request->to, to);
	return fail(error, ERROR_NOT_NOW, "there is no way from %s to %s%s", from, to,
		    request->options.avoided ? " without what it is to avoid" : "");
}

bool route_advance(struct route *route, const atomic_bool *cancelled, struct error *error)
{
	if (!route->is_prepared && !prepare(route, error))
		return false;
	route->is_prepared = true;

	int tier = route->attempt / TIER_COUNT;
	struct spot_list starts = route->from.tiers[route->attempt % TIER_COUNT];
	struct spot_list goals = route->to.tiers[tier];
	struct spot last;
	enum search_state state = starts.count == 0 || goals.count == 0
					  ? SEARCH_EXHAUSTED
					  : (route->is_plain ? run_plain : run_general)(
						    route, starts, goals, &last, error);

	if (state == SEARCH_GOES_ON)
		return true;
	end_attempt(route);
	if (state == SEARCH_EXHAUSTED)
		return route->attempt < TIER_COUNT * TIER_COUNT ||
		       fail_no_way(&route->request, error);
	for (size_t i = 0; state == SEARCH_FOUND && i < goals.count; i++) {
		if (spots_equal(goals.spots[i], last))
			route->goal_id = route->to.ids[tier][i];
	}
	return state == SEARCH_FOUND && finish_legs(route, cancelled, error);
}
