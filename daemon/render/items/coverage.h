/* How much of each pixel of a small rectangle a line or an area covers. */
#pragma once

#include "scene/items/polyline.h"

#define STENCIL_SIDE 64

struct stencil {
	struct rect rect; /* in world pixels; no side is longer than STENCIL_SIDE */
	uint8_t cover[STENCIL_SIDE][STENCIL_SIDE];
};

enum coverage {
	COVERS_NONE,
	COVERS_SOME, /* or perhaps none, or all */
	COVERS_ALL,
};

/* The stencil comes with its rectangle, and all zeroes. */
enum coverage stencil_stroke(struct stencil *stencil, const struct outline *outline, int32_t zoom);
enum coverage stencil_fill(struct stencil *stencil, const struct outline *outline, int32_t zoom);
