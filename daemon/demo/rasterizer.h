/* A small rasteriser: a list of convex shapes becomes an antialiased image with a soft shadow. */
#pragma once

#include "demo/projection.h"
#include "gfx/image.h"

#define CANVAS_MAX_SHAPES 896

struct shape {
	/* A convex quadrilateral, in which corners may coincide, or the ellipse in its box. */
	struct point corners[4];
	bool round;
	bool shadow;	      /* lies under all the others, blurred, and has no colour of its own */
	uint32_t top, bottom; /* 0xRRGGBB, shading from one to the other */
	struct point min, max; /* canvas_add works these out */
};

/* Later shapes cover earlier ones. It has no edges: the image is as large as it needs to be. */
struct canvas {
	size_t count;
	struct shape shapes[CANVAS_MAX_SHAPES];
};

void canvas_add(struct canvas *canvas, struct shape shape);

/* Also tells which part of the canvas the image shows. */
struct image *canvas_render(const struct canvas *canvas, struct pool *pool, struct rect *box,
			    struct error *error);
