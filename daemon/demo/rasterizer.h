/* A small rasteriser: a list of convex shapes becomes an antialiased image with a soft shadow. */
#pragma once

#include "demo/projection.h"
#include "gfx/image.h"

#define MAX_SHAPES 896

struct shape {
	/* A convex quadrilateral, in which corners may coincide, or the ellipse in its box. */
	struct point corners[4];
	bool round;
	bool shadow;	      /* lies under all the others, blurred, and has no colour of its own */
	uint32_t top, bottom; /* 0xRRGGBB, shading from one to the other */
	struct point min, max; /* shape_list_add works these out */
};

/* Later shapes cover earlier ones. Nothing is clipped: the image is as large as it needs to be. */
struct shape_list {
	size_t count;
	struct shape shapes[MAX_SHAPES];
};

void shape_list_add(struct shape_list *shape_list, struct shape shape);

/* `box` gets the part of the drawing plane that the image shows. */
struct image *shape_list_render(const struct shape_list *shape_list, struct pool *pool,
				struct rect *box, struct error *error);
