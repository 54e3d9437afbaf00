/* A move is traced from edge to edge of the cells that it crosses, so no speed skips a wall. */
#include "nav/collision.h"

#include <math.h>

#include "map/blocked_cells.h"

/* In map pixels. Feet stop this far from a wall, which is more than a pick's rounding. */
#define CLEARANCE (1.0 / 64)
/* A shorter distance than this does not count as a move. */
#define MIN_MOVE 1e-5
/* The most turns without a move. Going round the cells that meet at a corner takes fewer. */
#define MAX_STALLS 8

struct slider {
	const struct map *map;
	struct vertex at;
	struct cell cell, before;
	struct vertex wanted, velocity; /* the unit vector asked for, and what walls leave of it */
};

struct crossing {
	double time;
	struct vertex normal; /* out of the cell */
	struct cell beyond;
	bool is_wall;
};

static double dot(struct vertex a, struct vertex b)
{
	return a.x * b.x + a.y * b.y;
}

static struct vertex along(struct vertex from, struct vertex direction, double amount)
{
	return (struct vertex){ from.x + direction.x * amount, from.y + direction.y * amount };
}

static struct vertex toward(struct vertex from, struct map_point to)
{
	return (struct vertex){ map_point_x(to) - from.x, map_point_y(to) - from.y };
}

static struct crossing cross_side(const struct slider *slider, int side)
{
	const struct grid *grid = &slider->map->grid;
	struct crossing crossing = { .time = INFINITY };
	struct map_point ends[2];

	grid_edge(grid, slider->cell, side, ends);

	double dx = (double)(ends[1].x - ends[0].x), dy = (double)(ends[1].y - ends[0].y);
	double length = hypot(dx, dy);

	if (length == 0)
		return crossing;
	crossing.normal = (struct vertex){ dy / length, -dx / length };

	double gap = dot(toward(slider->at, ends[0]), crossing.normal);
	double approach = dot(slider->velocity, crossing.normal);

	if (approach < 1e-12)
		return crossing;
	crossing.beyond = grid_neighbour(grid, slider->cell, side);
	/* Feet that slid past a sharp corner would be drawn back to the wall that they left. */
	crossing.is_wall = cell_equals(crossing.beyond, slider->before) ||
			   map_is_blocked(slider->map, crossing.beyond);
	crossing.time = fmax(gap - (crossing.is_wall ? CLEARANCE : 0), 0) / approach;
	return crossing;
}

static struct crossing next_crossing(const struct slider *slider)
{
	struct crossing first = { .time = INFINITY };

	for (int side = 0; side < grid_side_count(&slider->map->grid); side++) {
		struct crossing crossing = cross_side(slider, side);

		if (crossing.time < first.time)
			first = crossing;
	}
	return first;
}

/* Returns whether the move met a wall. */
static bool trace(struct slider *slider, double time)
{
	bool met_wall = false;

	for (int stalls = 0; stalls < MAX_STALLS;) {
		struct crossing next = next_crossing(slider);

		slider->at = along(slider->at, slider->velocity, fmin(next.time, time));
		if (next.time >= time)
			break;
		time -= next.time;
		stalls = next.time < MIN_MOVE ? stalls + 1 : 0;
		slider->velocity = slider->wanted;
		if (next.is_wall) {
			slider->velocity = along(slider->wanted, next.normal,
						 -dot(slider->wanted, next.normal));
			met_wall = true;
			if (dot(slider->velocity, slider->wanted) < 1e-12)
				break;
		} else {
			slider->before = slider->cell;
			slider->cell = next.beyond;
		}
	}
	return met_wall;
}

/* Checks the result with the exact pick, which can differ from the trace along an edge. */
static bool is_valid(const struct slider *slider)
{
	return cell_equals(cell_under(&slider->map->grid, slider->at), slider->cell);
}

struct vertex map_slide(const struct map *map, struct vertex feet, struct vertex distance)
{
	double length = hypot(distance.x, distance.y);

	if (!isnormal(length))
		return feet;

	struct cell cell = cell_under(&map->grid, feet);
	struct vertex wanted = { distance.x / length, distance.y / length };
	struct slider slider = { map, feet, cell, cell, wanted, wanted };
	bool met_wall = trace(&slider, length);

	if (!is_valid(&slider)) {
		struct vertex inward = toward(slider.at, grid_cell_center(&map->grid, slider.cell));

		slider.at = along(slider.at, inward, CLEARANCE / hypot(inward.x, inward.y));
		if (!is_valid(&slider))
			return feet;
	}
	if (met_wall && hypot(slider.at.x - feet.x, slider.at.y - feet.y) < MIN_MOVE)
		return feet;
	return slider.at;
}
