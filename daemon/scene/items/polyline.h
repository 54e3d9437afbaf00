/* The geometry of one line, area or dot. Rectangles and pixels are in a projection's world. */
#pragma once

#include "base/region.h"
#include "map/polygon.h"
#include "scene/projection.h"

/* Colours are 0xAARRGGBB, not premultiplied. Lengths are in screen pixels, at any zoom. */
struct polyline_style {
	bool is_area, is_dot, has_arrows;
	uint32_t color, outline; /* the second is 0 for none */
	double width, dash;
};

struct polyline {
	struct polyline_style style;
	const struct vertex *points; /* at least one */
	size_t count;
	int floor_id;	/* unless it is from an overlay, which is on every floor */
	struct box box; /* round them */
	/*
	 * The boxes round runs of 8, 64, 512 and 4096 segments. With dashes or arrows, each point's
	 * distance from the start follows.
	 */
	const struct box *runs;
};

/* Once it has its style and points, the second finishes it, in that many bytes. */
size_t polyline_index_size(const struct polyline *polyline);
void polyline_index(struct polyline *polyline, void *memory);

static inline double outline_width(const struct polyline_style *style)
{
	return style->outline ? MAX(style->width / 4, 1.5) : 0;
}

static inline double arrow_length(const struct polyline_style *style)
{
	return style->has_arrows ? 1.5 * style->width + 5 : 0;
}

/* No pixel that lies further than this from every segment gets any ink. */
static inline double polyline_reach(const struct polyline *polyline)
{
	const struct polyline_style *style = &polyline->style;

	return style->width / 2 + outline_width(style) + arrow_length(style) + 1;
}

/* Of one with dashes or arrows, in the units of its points. */
double polyline_length(const struct polyline *polyline);

struct rect polyline_bounds(const struct polyline *polyline, struct projection projection);
bool polyline_holds(const struct polyline *polyline, struct projection projection,
		    struct offset pixel);

/* Adds what it draws of the view: for a line, pieces along it rather than its bounds. */
void polyline_damage(const struct polyline *polyline, struct projection projection,
		     struct rect view, struct region *damage);

/* What one drawing may take of a frame, in the units of polyline_cost(). More needs a job. */
#define POLYLINE_SLOW 6000000

/*
 * Roughly the nanoseconds that a desktop's core takes to rasterise the squares of that rectangle.
 * It stops counting past POLYLINE_SLOW, so it is quick.
 */
uint64_t polyline_cost(const struct polyline *polyline, struct projection projection,
		       struct rect rect);

/* In world pixels, from the top left corner of the rectangle that was asked about. */
struct segment {
	struct vertex from, to;
	double along; /* how far it starts from the line's start, if that has dashes or arrows */
};

/* Returns whether to go on. */
typedef bool segment_visitor(void *context, struct segment segment);

/*
 * These visit in order, and return false if they were stopped. The first gives the parts of the
 * line, or of an area's edge, that can colour the rectangle. The second gives a contour that stays
 * in the rectangle, and there encloses the same as the area does.
 */
bool polyline_visit_stroke(const struct polyline *polyline, struct projection projection,
			   struct rect rect, segment_visitor *visit, void *context);
bool polyline_visit_fill(const struct polyline *polyline, struct projection projection,
			 struct rect rect, segment_visitor *visit, void *context);
