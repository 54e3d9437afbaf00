/* The geometry of a line or an area. It never changes: another takes its place. */
#pragma once

#include "base/region.h"
#include "map/object.h"

struct outline_style {
	bool is_area;
	uint32_t color; /* 0xAARRGGBB, not premultiplied */
	double width;	/* in screen pixels, at any zoom */
};

struct outline {
	struct outline_style style;
	const struct vertex *points; /* in map pixels */
	size_t count;
	struct vertex low, high; /* the corners of the box round them */
};

/* Copies the points, of which there is at least one. */
struct outline *outline_create(struct budget *budget, const struct outline_style *style,
			       const struct vertex *points, size_t count, struct error *error);
void outline_destroy(struct outline *outline);

/* These are in the world pixels of that zoom. Bounds are cut to 2^30 either side of the origin. */
struct rect outline_bounds(const struct outline *outline, int32_t zoom);
bool outline_holds(const struct outline *outline, int32_t zoom, struct offset pixel);

/* Adds what it draws of the view: for a line, pieces along it rather than its bounds. */
void outline_damage(const struct outline *outline, int32_t zoom, struct rect view,
		    struct region *damage);
