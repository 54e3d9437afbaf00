/*
 * The ring: the painted view, in the display's format, on a torus of the screen's size. World pixel
 * (x, y) lives at (x mod width, y mod height), so a scroll never moves what it keeps.
 */
#pragma once

#include "output/surface.h"
#include "render/band.h"

struct ring {
	struct surface surface;
	const struct kernels *kernels;
};

/* Each takes a rectangle of world pixels that is no larger than the ring. */
void ring_store(const struct ring *ring, const struct canvas *canvas);
void ring_load(const struct ring *ring, const struct canvas *canvas);

/* Into a display buffer whose top left is the world pixel `origin`. */
void ring_copy(const struct ring *ring, struct rect rect, const struct surface *to,
	       struct offset origin);

/* What a ring held at another zoom. With an empty view, it is nothing. */
struct ring_picture {
	struct surface surface;
	struct rect view;
	int32_t zoom;
};

/* Fills the rectangle with that picture as it is at `zoom`, unfiltered; past it, with a colour. */
void ring_stretch(const struct ring *ring, struct rect rect, int32_t zoom,
		  const struct ring_picture *picture, uint32_t color);
