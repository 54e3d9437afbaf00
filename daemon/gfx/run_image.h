/* An image as runs of equal pixels. A drawing in flat colours takes a tenth of the room or less. */
#pragma once

#include "gfx/image.h"

struct pixel_run {
	int32_t end; /* the x after its last pixel */
	uint32_t pixel;
};

struct run_image {
	struct size size;
	const struct pixel_run *rows[]; /* the first run of each. Equal neighbours share theirs. */
};

/* It is one block of the pool. */
struct run_image *run_image_create(struct pool *pool, const struct image *image,
				   struct error *error);
