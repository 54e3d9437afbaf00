#include "nav/place_cells.h"

#include <math.h>
#include <stdio.h>

/* Marks the nodes that are in an object. Nodes on the box's rim are not, but may be beside it. */
struct footprint {
	struct rect box;
	bool *holds;
};

static bool add_cell(struct cell cell, struct pool *pool, struct cell_list *list,
		     struct error *error)
{
	struct cell *cells = pool_grow(pool, list->cells, list->count + 1, sizeof(*cells), error);

	if (!cells)
		return false;
	list->cells = cells;
	cells[list->count++] = cell;
	return true;
}

static struct rect box_round(const struct grid *grid, const struct route_place *place)
{
	const int32_t reach = ROUTE_OBJECT_REACH + 1;
	struct node center = grid_node(grid, place->cell);
	struct rect box = { center.a - 1, center.b - 1, center.a + 2, center.b + 2 };

	for (int i = 0; place->object && i < 4; i++) {
		struct rect bounds = place->object->bounds;
		struct map_point corner = { i % 2 ? bounds.x1 : bounds.x0,
					    i / 2 ? bounds.y1 : bounds.y0, 1 };
		struct node node = grid_node(grid, grid_cell_at(grid, corner));

		box = rect_hull(box,
				(struct rect){ node.a - 2, node.b - 2, node.a + 3, node.b + 3 });
	}
	return rect_intersection(box, (struct rect){ center.a - reach, center.b - reach,
						     center.a + reach + 1, center.b + reach + 1 });
}

static bool *slot(struct footprint footprint, struct node node)
{
	struct rect box = footprint.box;

	return &footprint.holds[(node.b - box.y0) * rect_width(box) + node.a - box.x0];
}

/* An object covers the cells whose centres it holds, and the cell of its place. */
static void mark(const struct grid *grid, const struct route_place *place,
		 struct footprint footprint)
{
	struct rect box = footprint.box;

	for (int32_t b = box.y0 + 1; place->object && b < box.y1 - 1; b++) {
		for (struct node node = { box.x0 + 1, b }; node.a < box.x1 - 1; node.a++) {
			struct map_point center =
				grid_cell_center(grid, grid_node_cell(grid, node));

			*slot(footprint, node) = object_holds(place->object, vertex_of(center));
		}
	}
	*slot(footprint, grid_node(grid, place->cell)) = true;
}

static bool is_beside(const struct grid *grid, struct footprint footprint, struct node node)
{
	for (int step = 0; step < grid_side_count(grid); step++) {
		struct node next = node_stepped(node, step);

		if (rect_holds(footprint.box, next.a, next.b) && *slot(footprint, next))
			return true;
	}
	return false;
}

/* The square of the distance between two centres. It is exact, as they are whole half pixels. */
static double squared_distance(const struct grid *grid, struct cell from, struct cell to)
{
	struct vertex a = vertex_of(grid_cell_center(grid, from));
	struct vertex b = vertex_of(grid_cell_center(grid, to));

	return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Moves the cells in the place that are nearest to `middle` into a tier of their own. */
static bool split_off_middle(const struct grid *grid, struct cell middle, struct pool *pool,
			     struct place_cells *end, struct error *error)
{
	struct cell_list all = end->tiers[TIER_IN], *rest = &end->tiers[TIER_IN];
	double least = HUGE_VAL;

	for (size_t i = 0; i < all.count; i++)
		least = fmin(least, squared_distance(grid, middle, all.cells[i]));
	rest->count = 0;
	for (size_t i = 0; i < all.count; i++) {
		if (squared_distance(grid, middle, all.cells[i]) > least)
			rest->cells[rest->count++] = all.cells[i];
		else if (!add_cell(all.cells[i], pool, &end->tiers[TIER_MIDDLE], error))
			return false;
	}
	return true;
}

static bool collect_cells(const struct terrain *terrain, const struct route_place *place,
			  struct pool *pool, struct place_cells *end, struct error *error)
{
	const struct grid *grid = &terrain->grid;
	struct rect box = box_round(grid, place);
	struct footprint footprint = { box, pool_alloc(pool, (size_t)rect_area(box), sizeof(bool),
						       error) };

	if (!footprint.holds)
		return false;
	mark(grid, place, footprint);
	for (int32_t b = box.y0; b < box.y1; b++) {
		for (struct node node = { box.x0, b }; node.a < box.x1; node.a++) {
			struct cell cell = grid_node_cell(grid, node);
			bool is_in = *slot(footprint, node);

			if ((is_in || is_beside(grid, footprint, node)) &&
			    !terrain_is_blocked(terrain, cell) &&
			    !add_cell(cell, pool, &end->tiers[is_in ? TIER_IN : TIER_BESIDE],
				      error))
				return false;
		}
	}
	pool_free(pool, footprint.holds);
	if (end->tiers[TIER_IN].count + end->tiers[TIER_BESIDE].count == 0)
		return fail(error, ERROR_NOT_NOW, "no cell in or beside %s is free", end->name);
	return split_off_middle(grid, place->cell, pool, end, error);
}

static bool take_cell(const struct terrain *terrain, struct cell cell, struct pool *pool,
		      struct place_cells *end, struct error *error)
{
	if (!rect_holds(terrain->extent, cell.col, cell.row))
		return fail(error, ERROR_NOT_NOW, "%s is outside the map", end->name);

	return add_cell(cell, pool, &end->tiers[TIER_MIDDLE], error);
}

void route_place_name(const struct route_place *place, char name[ROUTE_NAME_SIZE])
{
	const char *own = place->object ? place->object->name : place->feature;
	int length = *own ? sprintf(name, "\"%.100s\"", own)
		     : place->object
			     ? sprintf(name, "object %d", place->object->id)
			     : sprintf(name, "cell %d,%d", place->cell.col, place->cell.row);

	if (place->floor->floor_name)
		sprintf(name + length, " on %.100s", place->floor->floor_name);
}

bool place_find_starts(const struct terrain *terrain, const struct route_place *place,
		       struct pool *pool, struct place_cells *end, struct error *error)
{
	route_place_name(place, end->name);
	if (place->object && terrain_is_blocked(terrain, place->cell))
		return collect_cells(terrain, place, pool, end, error);
	return take_cell(terrain, place->cell, pool, end, error);
}

bool place_find_goals(const struct terrain *terrain, const struct route_place *place,
		      struct pool *pool, struct place_cells *end, struct error *error)
{
	bool is_blocked = terrain_is_blocked(terrain, place->cell);

	route_place_name(place, end->name);
	if (place->object || (is_blocked && place->or_beside))
		return collect_cells(terrain, place, pool, end, error);
	return take_cell(terrain, place->cell, pool, end, error) &&
	       (!is_blocked || fail(error, ERROR_NOT_NOW, "%s is blocked", end->name));
}
