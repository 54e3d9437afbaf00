/* Points and rectangles that are not bound to whole pixels, or to 32 bits. */
#pragma once

#include <math.h>

#include "base/geometry.h"

struct vertex {
	double x, y;
};

/* It holds its edges. */
struct box {
	struct vertex low, high;
};

#define NO_BOX ((struct box){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } })

static inline struct vertex vertex_scaled(struct vertex point, double factor)
{
	return (struct vertex){ point.x * factor, point.y * factor };
}

static inline struct box box_of_rect(struct rect rect)
{
	return (struct box){ { rect.x0, rect.y0 }, { rect.x1, rect.y1 } };
}

static inline bool box_is_empty(struct box box)
{
	return !(box.low.x <= box.high.x && box.low.y <= box.high.y);
}

static inline struct vertex box_size(struct box box)
{
	return (struct vertex){ box.high.x - box.low.x, box.high.y - box.low.y };
}

static inline struct vertex box_middle(struct box box)
{
	return (struct vertex){ (box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2 };
}

static inline struct box box_scaled(struct box box, double factor)
{
	return (struct box){ vertex_scaled(box.low, factor), vertex_scaled(box.high, factor) };
}

static inline struct box box_grown(struct box box, double margin)
{
	return (struct box){ { box.low.x - margin, box.low.y - margin },
			     { box.high.x + margin, box.high.y + margin } };
}

static inline struct box box_hull(struct box a, struct box b)
{
	return (struct box){ { MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y) },
			     { MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y) } };
}

static inline struct box box_intersection(struct box a, struct box b)
{
	return (struct box){ { MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y) },
			     { MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y) } };
}

static inline bool box_overlaps(struct box a, struct box b)
{
	return !box_is_empty(box_intersection(a, b));
}

static inline bool box_holds(struct box outer, struct box inner)
{
	return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y &&
	       inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

/* The whole pixels round it, cut to 2^30 either side of the origin, so that a width still fits. */
static inline struct rect rect_round(struct box box)
{
	const double farthest = (1 << 30) - 1;

	return (struct rect){ (int32_t)clamp(floor(box.low.x), -farthest, farthest),
			      (int32_t)clamp(floor(box.low.y), -farthest, farthest),
			      (int32_t)clamp(ceil(box.high.x), -farthest, farthest),
			      (int32_t)clamp(ceil(box.high.y), -farthest, farthest) };
}
