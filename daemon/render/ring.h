/*
 * The ring: the painted view, in the display's format, on a torus of the screen's size. World pixel
 * (x, y) lives at (x mod width, y mod height), so a scroll never moves what it keeps.
 */
#pragma once

#include "output/surface.h"
#include "render/canvas.h"

/* Each takes a rectangle of world pixels that is no larger than the ring. */
void ring_store(const struct surface *ring, const struct canvas *canvas);
void ring_load(const struct surface *ring, const struct canvas *canvas);

/* Into a surface whose top left is the world pixel `origin`, in forward runs and with no read. */
void ring_copy(const struct surface *ring, struct rect rect, const struct surface *to,
	       struct offset origin);
