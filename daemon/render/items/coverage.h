/* How much of each pixel of a small rectangle a line or an area covers. */
#pragma once

#include "scene/items/polyline.h"

#define COVERAGE_SIDE 64

struct coverage_mask {
	struct rect rect; /* in world pixels; no side is longer than COVERAGE_SIDE */
	uint8_t cover[COVERAGE_SIDE][COVERAGE_SIDE];
};

enum coverage {
	COVERS_NONE,
	COVERS_SOME, /* or perhaps none, or all */
	COVERS_ALL,
};

/* The mask comes with its rectangle, and all zeroes. */
enum coverage coverage_stroke(struct coverage_mask *mask, const struct polyline *polyline,
			      struct projection projection, double width);
enum coverage coverage_fill(struct coverage_mask *mask, const struct polyline *polyline,
			    struct projection projection);

/* For very many segments: by each pixel's distance from the nearest segment. */
void coverage_dense_stroke(struct coverage_mask *mask, const struct polyline *polyline,
			   struct projection projection, double width);

/* By 16 samples in each pixel. */
void coverage_dense_fill(struct coverage_mask *mask, const struct polyline *polyline,
			 struct projection projection);
