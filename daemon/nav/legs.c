#include "nav/legs.h"

#include "nav/smooth.h"

static bool start_points(struct ground *ground, struct leg *leg, size_t most, struct error *error)
{
	pool_free(&ground->pool, leg->points.corners);
	leg->points =
		(struct polygon){ pool_alloc(&ground->pool, most, sizeof(struct vertex), error),
				  0 };
	return leg->points.corners != NULL;
}

/* For cells' centres, which are whole half pixels, this is exact. */
static bool goes_straight_on(struct vertex before, struct vertex at, struct vertex after)
{
	return fabs(turn_of(before, at, after)) < 1e-9 &&
	       (at.x - before.x) * (after.x - at.x) + (at.y - before.y) * (after.y - at.y) >= 0;
}

static void add_point(struct polygon *points, struct vertex point)
{
	const struct vertex *end = points->corners + points->count;

	if (points->count > 0 && end[-1].x == point.x && end[-1].y == point.y)
		return;
	if (points->count > 1 && goes_straight_on(end[-2], end[-1], point))
		points->count--;
	points->corners[points->count++] = point;
}

static void measure(const struct site *site, struct leg *leg)
{
	const struct vertex *points = leg->points.corners;

	leg->length = leg->metres = 0;
	for (size_t i = 1; i < leg->points.count; i++) {
		leg->length += distance_between(points[i - 1], points[i]);
		if (map_is_geographic(leg->floor))
			leg->metres += site_metres(site, points[i - 1], points[i]);
	}
	if (!map_is_geographic(leg->floor))
		leg->metres = leg->length * site->metres_per_pixel;
}

bool leg_find_points(struct ground *ground, struct leg *leg, bool smooth,
		     const atomic_bool *cancelled, struct error *error)
{
	struct cell_list turns = leg->cells;

	if ((smooth && !smooth_way(&ground->field, (uint32_t)floor_number(leg->floor), leg->cells,
				   cancelled, &turns, error)) ||
	    !start_points(ground, leg, turns.count, error))
		return false;
	for (size_t i = 0; i < turns.count; i++)
		add_point(&leg->points,
			  vertex_of(grid_cell_center(&leg->floor->grid, turns.cells[i])));
	measure(ground->site, leg);
	return true;
}

static bool fill_leg(struct ground *ground, struct spot_list spots, struct leg *leg,
		     struct error *error)
{
	leg->floor = ground->site->floors[spots.spots->floor];
	if (spots.spots->junction == NO_JUNCTION) {
		leg->cells.cells =
			pool_alloc(&ground->pool, spots.count, sizeof(struct cell), error);
		for (; leg->cells.cells && leg->cells.count < spots.count; leg->cells.count++)
			leg->cells.cells[leg->cells.count] = spots.spots[leg->cells.count].cell;
		return leg->cells.cells != NULL;
	}
	if (!start_points(ground, leg, spots.count, error))
		return false;
	for (size_t i = 0; i < spots.count; i++)
		add_point(&leg->points, ground->network.junctions[spots.spots[i].junction].at);
	measure(ground->site, leg);
	return true;
}

static const struct shape *portal_between(const struct shapes *shapes, struct spot from,
					  struct spot to)
{
	for (const struct shape *portal = shapes->all; portal < shapes->all + shapes->count;
	     portal++) {
		if (!portal->has_spot || !spots_equal(portal->spot, from))
			continue;
		for (const struct shape *other = portal->partner; other != portal;
		     other = other->partner) {
			if (other->has_spot && spots_equal(other->spot, to))
				return portal;
		}
	}
	return NULL;
}

bool legs_of_spots(struct ground *ground, struct spot_list way, struct legs *legs,
		   struct error *error)
{
	for (size_t first = 0, end = 1; first < way.count; first = end++) {
		while (end < way.count && way.spots[end].floor == way.spots[first].floor)
			end++;

		struct leg *all =
			pool_grow(&ground->pool, legs->all, legs->count + 1, sizeof(*all), error);

		if (!all)
			return false;
		legs->all = all;

		struct leg *leg = &all[legs->count++];

		if (!fill_leg(ground, (struct spot_list){ &way.spots[first], end - first }, leg,
			      error))
			return false;
		if (end < way.count)
			leg->via =
				portal_between(&ground->shapes, way.spots[end - 1], way.spots[end]);
	}
	return true;
}

bool legs_of_cells(struct ground *ground, struct cell_list way, struct legs *legs,
		   struct error *error)
{
	legs->all = pool_alloc(&ground->pool, 1, sizeof(struct leg), error);
	if (!legs->all)
		return false;
	legs->all[legs->count++] = (struct leg){ ground->site->floors[0], .cells = way };
	return true;
}
