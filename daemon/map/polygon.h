/* Points, segments and polygons in the plane. Whoever holds one says which space it is in. */
#pragma once

#include "base/box.h"
#include "base/memory_pool.h"

struct polygon {
	struct vertex *corners; /* in a pool */
	size_t count;
};

/* Exact at both ends. */
static inline struct vertex vertex_between(struct vertex from, struct vertex to, double share)
{
	if (share >= 1)
		return to;
	return (struct vertex){ from.x + (to.x - from.x) * share,
				from.y + (to.y - from.y) * share };
}

/* Twice the area of the triangle. It is positive if the three go clockwise on the screen. */
static inline double turn_of(struct vertex a, struct vertex b, struct vertex c)
{
	return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Whether an edge crosses the line at that y, and where. Of its two ends only the upper counts. */
static inline bool edge_crosses(struct vertex a, struct vertex b, double y, double *x)
{
	if ((a.y > y) == (b.y > y))
		return false;
	*x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
	return true;
}

/* Once they are in order, a polygon holds what lies between the first and the second, and so on. */
void sort_crossings(double *crossings, size_t count);

static inline struct vertex nearest_on_segment(struct vertex point, struct vertex a,
					       struct vertex b)
{
	double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
	double along = square > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / square : 0;

	return vertex_between(a, b, MAX(along, 0));
}

/* How much of it the polygon holds, from 0 to 1. The scratch has room for its corners, and one. */
double polygon_share_of_segment(struct polygon polygon, struct vertex from, struct vertex to,
				double *scratch);

double distance_between(struct vertex a, struct vertex b);
double distance_to_segment(struct vertex point, struct vertex a, struct vertex b);

/* The point half way along it. It has at least one vertex. */
struct vertex polyline_midpoint(const struct vertex *vertices, size_t count);

/* By the even-odd rule, as Tiled fills it. */
bool polygon_holds(const struct vertex *vertices, size_t count, struct vertex point);

/*
 * Leaves `*point` where it is if that is clearly inside the polygon, whose box is from `low` to
 * `high`. Otherwise moves it to a point inside that is far from the edges.
 */
bool polygon_find_inner_point(const struct vertex *vertices, size_t count, struct vertex low,
			      struct vertex high, struct pool *scratch, struct vertex *point,
			      struct error *error);
