#include "map/polygon.h"

#include <math.h>
#include <stdlib.h>

/* A point this far from every edge is still inside after it is rounded to a pixel. */
#define CLEAR_DEPTH 1
/* The search for an inner point tries this many lines across the box, and as many down. */
#define SEARCH_LINES 15

static int compare_numbers(const void *first, const void *second)
{
	double a = *(const double *)first, b = *(const double *)second;

	return (a > b) - (a < b);
}

void sort_crossings(double *crossings, size_t count)
{
	qsort(crossings, count, sizeof(*crossings), compare_numbers);
}

double distance_between(struct vertex a, struct vertex b)
{
	return hypot(b.x - a.x, b.y - a.y);
}

double distance_to_segment(struct vertex point, struct vertex a, struct vertex b)
{
	return distance_between(point, nearest_on_segment(point, a, b));
}

/* Each piece between two crossings is all inside, or all outside. */
double polygon_share_of_segment(struct polygon polygon, struct vertex from, struct vertex to,
				double *scratch)
{
	size_t count = 0;
	double share = 0, start = 0;

	for (size_t i = 0; i < polygon.count; i++) {
		struct vertex a = polygon.corners[i], b = polygon.corners[(i + 1) % polygon.count];
		double before = turn_of(a, b, from), after = turn_of(a, b, to);

		if (before * after < 0 && turn_of(from, to, a) * turn_of(from, to, b) <= 0)
			scratch[count++] = before / (before - after);
	}
	scratch[count++] = 1;
	sort_crossings(scratch, count);
	for (size_t i = 0; i < count; i++) {
		if (polygon_holds(polygon.corners, polygon.count,
				  vertex_between(from, to, (start + scratch[i]) / 2)))
			share += scratch[i] - start;
		start = scratch[i];
	}
	return share;
}

struct vertex polyline_midpoint(const struct vertex *vertices, size_t count)
{
	double left = 0;

	for (size_t i = 1; i < count; i++)
		left += distance_between(vertices[i - 1], vertices[i]) / 2;
	for (size_t i = 1; i < count; i++) {
		double length = distance_between(vertices[i - 1], vertices[i]);

		if (left < length)
			return vertex_between(vertices[i - 1], vertices[i], left / length);
		left -= length;
	}
	return vertices[0];
}

bool polygon_holds(const struct vertex *vertices, size_t count, struct vertex point)
{
	bool inside = false;
	double x;

	for (size_t i = 0; i < count; i++) {
		if (edge_crosses(vertices[i], vertices[(i + 1) % count], point.y, &x) &&
		    point.x < x)
			inside = !inside;
	}
	return inside;
}

struct inner_search {
	const struct vertex *vertices;
	size_t count;
	double *crossings;
	struct vertex best;
	double depth; /* how far that is from the nearest edge, or 0 if it is outside */
};

static void try_point(struct inner_search *search, struct vertex point)
{
	const struct vertex *vertices = search->vertices;
	double depth = polygon_holds(vertices, search->count, point) ? HUGE_VAL : 0;

	for (size_t i = 0; depth > search->depth && i < search->count; i++)
		depth = fmin(depth, distance_to_segment(point, vertices[i],
							vertices[(i + 1) % search->count]));
	/* Rounding errors must not decide between points that are equally deep. */
	if (depth > search->depth * 1.001) {
		search->best = point;
		search->depth = depth;
	}
}

static struct vertex swapped_if(bool swaps, struct vertex point)
{
	return swaps ? (struct vertex){ point.y, point.x } : point;
}

/* Tries the middle of the longest stretch that the polygon holds of a line across, or down. */
static void try_line(struct inner_search *search, struct vertex through, bool is_down)
{
	double *crossings = search->crossings, y = swapped_if(is_down, through).y;
	size_t count = 0, longest = 0;

	for (size_t i = 0; i < search->count; i++)
		count +=
			edge_crosses(swapped_if(is_down, search->vertices[i]),
				     swapped_if(is_down, search->vertices[(i + 1) % search->count]),
				     y, &crossings[count]);
	if (count == 0)
		return;
	sort_crossings(crossings, count);
	for (size_t i = 2; i < count; i += 2) {
		if (crossings[i + 1] - crossings[i] > crossings[longest + 1] - crossings[longest])
			longest = i;
	}

	struct vertex middle = { (crossings[longest] + crossings[longest + 1]) / 2, y };

	try_point(search, swapped_if(is_down, middle));
}

bool polygon_find_inner_point(const struct vertex *vertices, size_t count, struct vertex low,
			      struct vertex high, struct pool *scratch, struct vertex *point,
			      struct error *error)
{
	struct inner_search search = { vertices, count, .best = *point };

	try_point(&search, *point);
	if (search.depth >= CLEAR_DEPTH)
		return true;
	search.crossings = pool_alloc(scratch, count, sizeof(double), error);
	if (!search.crossings)
		return false;
	/* The lines go from the middle outward, so that of equal points the most central wins. */
	for (int i = 1; i <= SEARCH_LINES; i++) {
		int line = i % 2 ? -(i / 2) : i / 2;
		struct vertex through =
			vertex_between(low, high, 0.5 + line / (SEARCH_LINES + 1.0));

		try_line(&search, through, false);
		try_line(&search, through, true);
	}
	pool_free(scratch, search.crossings);
	*point = search.best;
	return true;
}
