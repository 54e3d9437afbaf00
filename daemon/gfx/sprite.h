/* A picture made ready to paint: trimmed, and its rows sorted into runs to skip, copy and blend. */
#pragma once

#include "gfx/image.h"

/* What lies between two runs is transparent. */
struct run {
	uint16_t start, end;
	bool opaque;
};

struct sprite {
	struct size size;    /* before trimming */
	struct rect trimmed; /* the part that is not transparent; the fields below cover only it */
	bool opaque;
	const uint32_t *pixels;
	int32_t stride;
	const struct run *runs;
	const uint32_t *row_runs; /* row y has runs row_runs[y] to row_runs[y + 1] */
};

/* The sprite uses the image's pixels, so the image must last as long. */
struct sprite *sprite_create(struct pool *pool, const struct image *image, struct error *error);
