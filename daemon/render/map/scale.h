/*
 * Scaling a composed picture. Each pixel is the mean of a box of the source, and where that box
 * lies is worked out from the pixel's own coordinates, so any rectangle can be scaled alone.
 */
#pragma once

#include "gfx/canvas.h"
#include "scene/projection.h"
#include "scene/settings.h"

/* Of both canvases. */
#define SCALE_MAX_SIDE 1024

struct scaling {
	/* The zoom is at least a quarter. Each canvas counts its pixels from its own origin. */
	double zoom;
	struct vertex from_origin, to_origin;
	enum filter filter;
};

/* The pixels of the source that a rectangle of the result needs. */
struct rect scaling_source(const struct scaling *scaling, struct rect rect);

/* `from` is opaque, and holds those. The rectangle is within `to`. */
void canvas_scale(const struct canvas *to, struct rect rect, const struct canvas *from,
		  const struct scaling *scaling);

/*
 * The means of squares of 2 or 4 pixels a side, by a `shift` of 1 or 2, of all of `from`, whose
 * width is a multiple of 16.
 */
void canvas_reduce(const struct canvas *to, const struct canvas *from, int shift);
