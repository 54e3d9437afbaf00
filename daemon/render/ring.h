/*
 * The ring: the painted view, in the display's format, on a torus of the screen's size. World pixel
 * (x, y) lives at (x mod width, y mod height), so a scroll never moves what it keeps.
 */
#pragma once

#include "gfx/surface.h"
#include "render/zoom_preview.h"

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

void ring_draw_preview(const struct ring *ring, struct rect rect,
		       const struct zoom_preview *preview);
