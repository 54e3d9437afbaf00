/* The geometry of a line or an area. It never changes: another takes its place. */
#pragma once

#include "base/region.h"
#include "map/object.h"

struct polyline_style {
	bool is_area;
	uint32_t color; /* 0xAARRGGBB, not premultiplied */
	double width;	/* in screen pixels, at any zoom */
};

struct polyline {
	struct polyline_style style;
	const struct vertex *points; /* in map pixels */
	size_t count;
	struct vertex low, high; /* the corners of the box round them */
};

/* For whoever keeps something for a polyline. */
struct polyline_listener {
	void (*destroyed)(void *data, const struct polyline *polyline); /* may be NULL */
	void *data;
};

/* Copies the points, of which there is at least one. The listener, if any, must outlast it. */
struct polyline *polyline_create(struct budget *budget, const struct polyline_listener *listener,
				 const struct polyline_style *style, const struct vertex *points,
				 size_t count, struct error *error);
struct polyline *polyline_hold(struct polyline *polyline);
void polyline_release(struct polyline *polyline); /* takes NULL */

/* These are in the world pixels of that zoom. Bounds are cut to 2^30 either side of the origin. */
struct rect polyline_bounds(const struct polyline *polyline, int32_t zoom);
bool polyline_holds(const struct polyline *polyline, int32_t zoom, struct offset pixel);

/* Adds what it draws of the view: for a line, pieces along it rather than its bounds. */
void polyline_damage(const struct polyline *polyline, int32_t zoom, struct rect view,
		     struct region *damage);

/* What one line may take of a frame, in the units of polyline_cost(). A slower one needs a job. */
#define POLYLINE_SLOW 6000000

/*
 * Roughly the nanoseconds that a desktop's core takes to rasterise the squares of that rectangle.
 * It stops counting past POLYLINE_SLOW, so it is quick.
 */
uint64_t polyline_cost(const struct polyline *polyline, int32_t zoom, struct rect rect);

/* In world pixels, from the top left corner of the rectangle that was asked about. */
struct segment {
	struct vertex from, to;
};

/* Returns whether to go on. */
typedef bool segment_visitor(void *context, struct segment segment);

/*
 * These visit in order, and return false if they were stopped. The first gives the parts of the
 * line, or of an area's edge, that can colour the rectangle. The second gives a contour that stays
 * in the rectangle, and there encloses the same as the area does.
 */
bool polyline_visit_stroke(const struct polyline *polyline, int32_t zoom, struct rect rect,
			   segment_visitor *visit, void *context);
bool polyline_visit_fill(const struct polyline *polyline, int32_t zoom, struct rect rect,
			 segment_visitor *visit, void *context);
