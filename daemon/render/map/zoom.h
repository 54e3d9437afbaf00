/* The scene at the camera's zoom. It scales the composed map, never single tiles: so, no seams. */
#pragma once

#include "render/map/mipmap_cache.h"

struct lens {
	struct mipmap_cache mipmap_cache;
	struct band_store source;
};

/* `lens` is all zeroes. */
void lens_init(struct lens *lens, struct budget *budget, const struct kernels *kernels);

/*
 * From far away, a canvas is at most this large. One that runs out of time is begun again, which
 * gets further only if all the chunks under it are still kept.
 */
#define LENS_FAR_WIDTH 256
#define LENS_FAR_HEIGHT 64

/* Fills a canvas of world pixels. Only from far away can the deadline come first: then, false. */
bool lens_paint(struct lens *lens, const struct scene *scene, const struct canvas *canvas,
		usec_t deadline);
