#include "nav/cost_field.h"

#include "map/walls/costs.h"
#include "map/walls/raster.h"
#include "nav/astar.h"

/* Beside a wall, in a wide place, a cell costs nearly this much more. */
#define WALL_COST 3

/* A page, and as much round it as its clearance depends on. */
struct window {
	const struct grid *grid;
	struct node origin;
	int32_t side;
	float *costs;
	uint32_t *marks; /* the shape that last weighed on each, so that none does twice */
	uint32_t mark;
	float weight;
};

static bool weigh_cell(void *data, struct cell cell)
{
	struct window *window = data;
	struct node node = grid_node(window->grid, cell);
	int64_t a = (int64_t)node.a - window->origin.a, b = (int64_t)node.b - window->origin.b;

	if (a >= 0 && b >= 0 && a < window->side && b < window->side &&
	    window->marks[b * window->side + a] != window->mark) {
		float *cost = &window->costs[b * window->side + a];

		window->marks[b * window->side + a] = window->mark;
		*cost = isinf(*cost) || isinf(window->weight)
				? INFINITY
				: (float)clamp((double)*cost * window->weight, 1e-6, 1e9);
	}
	return true;
}

static bool weigh_span(void *data, struct cell_span span)
{
	for (int32_t col = span.first; col < span.end; col += span.step)
		weigh_cell(data, (struct cell){ col, span.row });
	return true;
}

/* Such a shape may lie between the cells' centres, as a door in a wall does. */
static bool is_thin(const struct shape *shape, const struct grid *grid)
{
	const struct vertex *corners = shape->outline.corners;
	double twice_area = 0, perimeter = 0;

	for (size_t i = 1; i <= shape->outline.count; i++) {
		twice_area +=
			turn_of(corners[0], corners[i - 1], corners[i % shape->outline.count]);
		perimeter += distance_between(corners[i - 1], corners[i % shape->outline.count]);
	}
	return fabs(twice_area) < 0.45 * perimeter * sqrt((double)rect_area(grid_brick(grid))) ||
	       MIN(box_size(shape->box).x / grid_box(grid).width,
		   box_size(shape->box).y / grid_box(grid).height) < 0.999;
}

static bool weigh_shape(struct window *window, struct raster *raster, const struct shape *shape)
{
	struct polygon outline = shape->outline;

	window->mark++;
	window->weight = (float)shape->cost;
	if (outline.count == 1)
		return weigh_cell(window, cell_under(window->grid, shape->inner));
	if (shape->is_area && !raster_fill(raster, outline, weigh_span, window))
		return false;
	if (shape->is_area && !is_thin(shape, window->grid))
		return true;
	for (size_t i = 1; i < shape_edge_end(shape); i++) {
		if (!joint_jumps(shape->joints, i % outline.count) &&
		    !raster_trace(raster, outline.corners[i - 1],
				  outline.corners[i % outline.count], weigh_cell, window))
			return false;
	}
	return true;
}

static bool fill_window(const struct cost_field *field, uint32_t floor, struct window *window,
			struct pool *scratch, struct error *error)
{
	const struct terrain *terrain = &field->terrains[floor];
	struct terrain_cursor cursor = terrain_cursor(terrain);
	struct rect cells = { 0 };

	for (int32_t i = 0; i < window->side * window->side; i++) {
		struct cell cell = grid_node_cell(
			window->grid, (struct node){ window->origin.a + i % window->side,
						     window->origin.b + i / window->side });

		window->costs[i] = INFINITY;
		if (terrain_blocks(&cursor, cell))
			continue;
		window->costs[i] = cost_of_cell(terrain->walls, cell);
		cells = rect_hull(cells, rect_at(cell.col, cell.row, (struct size){ 1, 1 }));
	}
	if (!*field->weights || rect_is_empty(cells))
		return true;

	struct raster raster = raster_start(window->grid, cells, scratch, error);

	for (const struct shape *const *shape = field->weights; *shape; shape++) {
		if ((*shape)->floor == floor &&
		    box_overlaps((*shape)->box, box_of_rect(raster.bounds)) &&
		    !weigh_shape(window, &raster, *shape))
			return false;
	}
	return true;
}

/*
 * Gives each node its depth, which is its steps from a wall, and its room, which is the depth that
 * it can get to by going straight away from walls. Neither goes past `most`. Each is right if it is
 * twice that far inside the window.
 */
static void find_room(const struct window *window, int most, uint8_t *depths, uint8_t *rooms)
{
	int steps = window->grid->layout == LAYOUT_HEXAGONAL ? 6 : 8;
	int32_t side = window->side, first = side + 1, last = side * (side - 1) - 2;

	for (int32_t i = 0; i < side * side; i++)
		depths[i] = isinf(window->costs[i]) ? 0 : (uint8_t)most;
	for (int32_t pass = first; pass <= 2 * last - first + 1; pass++) {
		int32_t i = pass <= last ? pass : 2 * last + 1 - pass;

		for (int step = 0; step < steps && i % side > 0 && i % side < side - 1; step++) {
			int32_t next = i + grid_steps[step].b * side + grid_steps[step].a;

			depths[i] = (uint8_t)MIN(depths[i], depths[next] + 1);
		}
	}
	for (int depth = most; depth > 0; depth--) {
		for (int32_t i = first; i <= last; i++) {
			if (depths[i] != depth)
				continue;
			rooms[i] = (uint8_t)depth;
			for (int step = 0; step < steps; step++) {
				int32_t next = i + grid_steps[step].b * side + grid_steps[step].a;

				if (depths[next] > depth)
					rooms[i] = MAX(rooms[i], rooms[next]);
			}
		}
	}
}

/* The middle of a narrow corridor costs no more than open ground, so it is not shunned. */
static bool fill_page(const struct cost_field *field, struct field_page *page, struct pool *scratch,
		      struct error *error)
{
	int most = field->clearance + 1, margin = field->clearance > 0 ? 2 * most : 0;
	struct window window = { &field->terrains[page->floor].grid,
				 { page->origin.a - margin, page->origin.b - margin },
				 .side = FIELD_SIDE + 2 * margin };
	size_t count = (size_t)window.side * (size_t)window.side;

	window.costs = pool_alloc(scratch, count, sizeof(float) + sizeof(uint32_t) + 2, error);
	if (!window.costs)
		return false;
	window.marks = (uint32_t *)&window.costs[count];

	uint8_t *depths = (uint8_t *)&window.marks[count], *rooms = depths + count;

	if (!fill_window(field, page->floor, &window, scratch, error))
		return false;
	if (margin > 0)
		find_room(&window, most, depths, rooms);
	for (int32_t i = 0; i < FIELD_NODES; i++) {
		int32_t at = (margin + i / FIELD_SIDE) * window.side + margin + i % FIELD_SIDE;

		page->costs[i] = window.costs[at];
		if (rooms[at] > depths[at])
			page->costs[i] *=
				1 + WALL_COST * (float)(rooms[at] - depths[at]) / (float)rooms[at];
	}
	return true;
}

static bool list_weights(struct cost_field *field, struct error *error)
{
	const struct shapes *shapes = field->shapes;
	size_t count = 0;

	field->weights = pool_alloc(shapes->pool, shapes->count + 1, sizeof(struct shape *), error);
	for (size_t i = 0; field->weights && i < shapes->count; i++) {
		if (shape_has_weight(&shapes->all[i]))
			field->weights[count++] = &shapes->all[i];
	}
	return field->weights != NULL;
}

struct field_page *field_find_page(struct cost_field *field, uint32_t floor, struct node node,
				   struct error *error)
{
	struct pool *pool = field->shapes->pool, scratch = { .budget = pool->budget };
	struct node origin = { node.a & -FIELD_SIDE, node.b & -FIELD_SIDE };
	/* The floor goes in the low bits of both halves, which an origin lacks. */
	uint64_t key = hash_key(origin.b + (int32_t)floor / FIELD_SIDE,
				origin.a + (int32_t)floor % FIELD_SIDE);
	struct field_page *page = hash_get(&field->by_place, key);
	size_t count = field->by_place.count;

	if (page)
		return field->last = page;
	if (count == SEARCH_MAX_CELLS / FIELD_NODES)
		return fail_null(error, ERROR_LIMIT, "the search has passed its limit of %d cells",
				 SEARCH_MAX_CELLS);
	if (!field->weights && !list_weights(field, error))
		return NULL;

	struct field_page **pages =
		pool_grow(pool, field->pages, count + 1, sizeof(struct field_page *), error);

	if (!pages)
		return NULL;
	field->pages = pages;
	page = pages[count] = pool_alloc(pool, 1, sizeof(*page), error);
	if (!page)
		return NULL;
	page->floor = floor;
	page->number = (uint32_t)count;
	page->origin = origin;

	bool ok = fill_page(field, page, &scratch, error) &&
		  hash_put(&field->by_place, pool, key, page, error);

	pool_clear(&scratch);
	return field->last = ok ? page : NULL;
}
