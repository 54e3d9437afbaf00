/*
 * From map pixels to the world pixels that are painted.
 *
 * Rectangles have 32 bits, and the world of a deep pyramid is larger than that. So world pixels
 * count from an origin near the view. It is (0, 0) for any other map. When it changes, all is
 * painted anew, as for another zoom.
 */
#pragma once

#include "base/box.h"

/* The view is at most this far from the origin, so that sums fit 32 bits. */
#define WORLD_REACH (1 << 29)

struct projection {
	double zoom;
	struct vertex origin; /* whole numbers */
};

#define UNZOOMED ((struct projection){ .zoom = 1 })

/* A world pixel, counted from the map's own origin. */
struct world_point {
	int64_t x, y;
};

static inline double origin_near(int64_t at)
{
	const int64_t step = WORLD_REACH + 4096;
	int64_t origin = at > -step && at < step ? 0 : at / step * step;

	return (double)origin;
}

static inline struct projection projection_near(struct world_point point, double zoom)
{
	return (struct projection){ zoom, { origin_near(point.x), origin_near(point.y) } };
}

static inline bool projections_equal(struct projection a, struct projection b)
{
	return a.zoom == b.zoom && a.origin.x == b.origin.x && a.origin.y == b.origin.y;
}

/* A limit of 0 is none. A zoom of 0 asks for sizes in screen pixels, and is within any limits. */
static inline bool zoom_is_within(double zoom, double min, double max)
{
	return zoom == 0 || (zoom >= min && (max == 0 || zoom <= max));
}

static inline struct vertex project(struct projection projection, struct vertex point)
{
	return (struct vertex){ point.x * projection.zoom - projection.origin.x,
				point.y * projection.zoom - projection.origin.y };
}

static inline struct box project_box(struct projection projection, struct box box)
{
	return (struct box){ project(projection, box.low), project(projection, box.high) };
}

static inline struct box unproject_box(struct projection projection, struct box box)
{
	struct vertex origin = projection.origin;
	double zoom = projection.zoom;

	return (struct box){ { (box.low.x + origin.x) / zoom, (box.low.y + origin.y) / zoom },
			     { (box.high.x + origin.x) / zoom, (box.high.y + origin.y) / zoom } };
}

/* From the world pixels of one projection to those of another. */
static inline struct projection projection_between(struct projection from, struct projection to)
{
	double ratio = to.zoom / from.zoom;

	return (struct projection){
		ratio, { to.origin.x - from.origin.x * ratio, to.origin.y - from.origin.y * ratio }
	};
}

/*
 * The map pixels that contribute to a rectangle of world pixels; and the reverse. One pixel more on
 * each side, of the source, is as far as any filter reaches.
 */
static inline struct rect world_to_map(struct rect world, struct projection projection)
{
	return rect_round(
		box_grown(unproject_box(projection, box_of_rect(world)), projection.zoom != 1));
}

static inline struct rect map_to_world(struct rect map, struct projection projection)
{
	return rect_round(
		project_box(projection, box_grown(box_of_rect(map), projection.zoom != 1)));
}
