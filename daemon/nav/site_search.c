/* Dijkstra's search. Spots are numbered: first the junctions, and then the nodes of each page. */
#include "nav/site_search.h"

#include <stdlib.h>

#include "nav/astar_queue.h"

#define NO_PARENT UINT32_MAX

struct visit {
	double cost;
	uint32_t parent;
	uint32_t origin : 28; /* 0 until it is reached */
	uint32_t is_settled : 1, is_goal : 1, has_portal : 1;
};

struct site_search {
	struct pool pool;
	const struct network *network;
	struct cost_field *field;
	bool diagonal;
	double floor_change, step_costs[SITE_MAX_FLOORS];

	struct visit *junctions, **pages;
	struct hash_table portals; /* by the numbers of their spots */
	struct queue queue;
	uint32_t start_count, reached;

	/* Where no way can be cheaper than a straight one, the search leans toward these nodes. */
	bool has_estimate;
	struct node low, high;
};

static struct visit *visit_of(const struct site_search *search, uint32_t number)
{
	uint32_t node = number - search->network->junction_count;

	return number < search->network->junction_count
		       ? &search->junctions[number]
		       : &search->pages[node / FIELD_NODES][node % FIELD_NODES];
}

static bool open_node(struct site_search *search, uint32_t floor, struct node node,
		      uint32_t *number, float *cost, struct error *error)
{
	const struct field_page *page = field_page_of(search->field, floor, node, error);
	struct visit **pages =
		page ? pool_grow(&search->pool, search->pages, (size_t)page->number + 1,
				 sizeof(struct visit *), error)
		     : NULL;

	if (!pages)
		return false;
	search->pages = pages;
	if (!pages[page->number])
		pages[page->number] =
			pool_alloc(&search->pool, (size_t)FIELD_NODES, sizeof(struct visit), error);
	*number = search->network->junction_count + page->number * FIELD_NODES + field_index(node);
	*cost = page->costs[field_index(node)];
	return pages[page->number] != NULL;
}

static const struct grid *grid_of(const struct site_search *search, uint32_t floor)
{
	return &search->field->terrains[floor].grid;
}

static bool open_spot(struct site_search *search, struct spot spot, uint32_t *number,
		      struct error *error)
{
	*number = spot.junction;
	return spot.junction != NO_JUNCTION ||
	       open_node(search, spot.floor, grid_node(grid_of(search, spot.floor), spot.cell),
			 number, &(float){ 0 }, error);
}

static const struct field_page *page_with(const struct site_search *search, uint32_t number,
					  struct node *node)
{
	uint32_t index = (number - search->network->junction_count) % FIELD_NODES;
	const struct field_page *page =
		search->field->pages[(number - search->network->junction_count) / FIELD_NODES];

	*node = (struct node){ page->origin.a + (int32_t)index % FIELD_SIDE,
			       page->origin.b + (int32_t)index / FIELD_SIDE };
	return page;
}

static struct spot spot_of(const struct site_search *search, uint32_t number)
{
	if (number < search->network->junction_count)
		return (struct spot){ search->network->junctions[number].floor,
				      .junction = number };

	struct node node;
	uint32_t floor = page_with(search, number, &node)->floor;

	return (struct spot){ floor, NO_JUNCTION, grid_node_cell(grid_of(search, floor), node) };
}

/* The queue's levels are whole numbers, and the bits of a positive double are in its order. */
static bool reach(struct site_search *search, uint32_t from, uint32_t number, double cost,
		  double estimate, struct error *error)
{
	struct visit *visit = visit_of(search, number);
	union {
		double sum;
		int64_t level;
	} key = { cost + estimate };

	if (isinf(cost) || visit->is_settled || (visit->origin && visit->cost <= cost))
		return true;
	if (!queue_make_room(&search->queue, &search->pool, 1, error))
		return false;
	visit->cost = cost;
	visit->parent = from;
	visit->origin = from == NO_PARENT ? ++search->start_count : visit_of(search, from)->origin;
	queue_defer(&search->queue, (struct deferred){ key.level, number });
	return true;
}

/* In steps across edges. */
static double estimate(const struct site_search *search, struct node node)
{
	double a = MAX(MAX(search->low.a - node.a, node.a - search->high.a), 0);
	double b = MAX(MAX(search->low.b - node.b, node.b - search->high.b), 0);

	if (!search->has_estimate)
		return 0;
	if (grid_of(search, 0)->layout == LAYOUT_HEXAGONAL)
		return MAX(a, b);
	return search->diagonal ? MAX(a, b) + (M_SQRT2 - 1) * MIN(a, b) : a + b;
}

/* All steps across edges count alike, as they do on one plain floor. */
static double step_cost(const struct site_search *search, uint32_t floor)
{
	const struct site *site = search->network->shapes->site;
	const struct grid *grid = grid_of(search, floor);
	struct cell cell = { search->field->terrains[floor].extent.x0,
			     search->field->terrains[floor].extent.y0 };
	struct vertex center = vertex_of(grid_cell_center(grid, cell));
	double sum = 0;

	for (int step = 0; step < 2; step++)
		sum += cost_between(
			site, center,
			vertex_of(grid_cell_center(grid, grid_neighbour(grid, cell, step))));
	return sum / 2;
}

static bool expand_node(struct site_search *search, uint32_t number, struct error *error)
{
	/* For each step across a corner, the two across edges that have to be free. */
	static const unsigned sides[] = { 0x9, 0x6, 0x3, 0xc };
	struct node node;
	const struct field_page *page = page_with(search, number, &node);
	int edges = grid_side_count(grid_of(search, page->floor));
	int steps = edges == 4 && search->diagonal ? 8 : edges;
	double own = page->costs[field_index(node)], before = visit_of(search, number)->cost;
	double unit = search->step_costs[page->floor];
	unsigned free = 0;

	for (int step = 0; step < steps; step++) {
		struct node next = node_stepped(node, step);
		uint32_t next_number;
		float cost;

		if (step >= edges && (free & sides[step - 4]) != sides[step - 4])
			continue;
		if (!open_node(search, page->floor, next, &next_number, &cost, error))
			return false;
		free |= (unsigned)!isinf(cost) << step;

		/* A start may be in a wall, which it is free to leave. */
		double mean = isinf(own) ? cost : (own + cost) / 2;

		if (!reach(search, number, next_number,
			   before + unit * mean * (step < edges ? 1 : M_SQRT2),
			   unit * estimate(search, next), error))
			return false;
	}
	return true;
}

static bool expand_junction(struct site_search *search, uint32_t number, struct error *error)
{
	const struct network *network = search->network;
	const struct junction *junction = &network->junctions[number];

	for (uint32_t i = junction->first_exit; i < junction[1].first_exit; i++) {
		if (!reach(search, number, network->exits[i].to,
			   visit_of(search, number)->cost + network->exits[i].cost, 0, error))
			return false;
	}
	return true;
}

/* A ride goes straight to any other floor that the portal serves. */
static bool ride(struct site_search *search, uint32_t number, struct error *error)
{
	double cost = visit_of(search, number)->cost + search->floor_change;

	for (const struct shape *portal = hash_get(&search->portals, number); portal;
	     portal = hash_next(&search->portals, number, portal)) {
		for (const struct shape *other = portal->partner; other != portal;
		     other = other->partner) {
			uint32_t next;

			if (other->has_spot && other->floor != portal->floor &&
			    (!open_spot(search, other->spot, &next, error) ||
			     !reach(search, number, next, cost, 0, error)))
				return false;
		}
	}
	return true;
}

enum search_state site_search_run(struct site_search *search, size_t effort, struct error *error)
{
	for (uint32_t number; effort > 0; effort--) {
		if (!queue_take(&search->queue, &number))
			return SEARCH_EXHAUSTED;

		struct visit *visit = visit_of(search, number);

		if (visit->is_settled)
			continue;
		visit->is_settled = true;
		search->reached = number;
		if (visit->is_goal)
			return SEARCH_FOUND;
		if ((visit->has_portal && !ride(search, number, error)) ||
		    !(number < search->network->junction_count ? expand_junction : expand_node)(
			    search, number, error))
			return SEARCH_FAILED;
	}
	return SEARCH_GOES_ON;
}

static bool add_goals(struct site_search *search, struct spot_list goals, struct error *error)
{
	search->low = (struct node){ INT32_MAX / 2, INT32_MAX / 2 };
	search->high = (struct node){ INT32_MIN / 2, INT32_MIN / 2 };
	for (size_t i = 0; i < goals.count; i++) {
		const struct spot *goal = &goals.spots[i];
		struct node node = grid_node(grid_of(search, goal->floor), goal->cell);
		uint32_t number;

		if (!open_spot(search, *goal, &number, error))
			return false;
		visit_of(search, number)->is_goal = true;
		search->low =
			(struct node){ MIN(search->low.a, node.a), MIN(search->low.b, node.b) };
		search->high =
			(struct node){ MAX(search->high.a, node.a), MAX(search->high.b, node.b) };
	}
	return true;
}

static bool add_shapes(struct site_search *search, struct error *error)
{
	const struct shapes *shapes = search->network->shapes;

	for (struct shape *shape = shapes->all; shape < shapes->all + shapes->count; shape++) {
		uint32_t number;

		search->has_estimate &= shape->cost >= 1;
		if (!shape->has_spot)
			continue;
		if (!open_spot(search, shape->spot, &number, error) ||
		    !hash_add(&search->portals, &search->pool, number, shape, error))
			return false;
		visit_of(search, number)->has_portal = true;
	}
	return true;
}

static double floor_change_cost(const struct site *site)
{
	double metres = FLOOR_CHANGE_SECONDS * WALKING_SPEED;

	if (map_is_geographic(site->floors[0]))
		return metres;
	return site->metres_per_pixel > 0 ? metres / site->metres_per_pixel : FLOOR_CHANGE_PIXELS;
}

struct site_search *site_search_create(const struct network *network, struct cost_field *field,
				       struct spot_list goals, bool diagonal, struct error *error)
{
	const struct site *site = network->shapes->site;
	struct site_search *search = malloc(sizeof(*search));

	if (!search)
		return no_memory(error);
	*search = (struct site_search){
		{ .budget = network->shapes->pool->budget },
		network,
		field,
		diagonal,
		floor_change_cost(site),
		.has_estimate = site->count == 1 && goals.count > 0 &&
				!field->terrains->walls->has_cheap_tiles,
	};
	for (uint32_t floor = 0; floor < site->count; floor++)
		search->step_costs[floor] = step_cost(search, floor);
	search->junctions = pool_alloc(&search->pool, (size_t)network->junction_count + 1,
				       sizeof(struct visit), error);
	if (search->junctions && add_goals(search, goals, error) && add_shapes(search, error))
		return search;
	site_search_destroy(search);
	return NULL;
}

void site_search_destroy(struct site_search *search)
{
	if (!search)
		return;
	pool_clear(&search->pool);
	free(search);
}

bool site_search_add_start(struct site_search *search, struct spot start, struct error *error)
{
	uint32_t number;

	return open_spot(search, start, &number, error) &&
	       reach(search, NO_PARENT, number, 0, 0, error);
}

bool site_search_origin(struct site_search *search, struct spot spot, uint32_t *origin,
			struct error *error)
{
	uint32_t number;

	if (!open_spot(search, spot, &number, error))
		return false;
	*origin = visit_of(search, number)->origin;
	return true;
}

bool site_search_trace(const struct site_search *search, struct pool *pool, struct spot_list *way,
		       struct error *error)
{
	size_t count = 0;

	for (uint32_t at = search->reached; at != NO_PARENT; at = visit_of(search, at)->parent)
		count++;
	if (count > SEARCH_MAX_LENGTH)
		return fail(error, ERROR_LIMIT, "the route is longer than the limit of %d cells",
			    SEARCH_MAX_LENGTH);
	*way = (struct spot_list){ pool_alloc(pool, count, sizeof(struct spot), error), count };
	for (uint32_t at = search->reached; way->spots && at != NO_PARENT;
	     at = visit_of(search, at)->parent)
		way->spots[--count] = spot_of(search, at);
	return way->spots != NULL;
}
