/* Another library's way to draw a stage's tiles on a screen. */
#pragma once

#include "screen.h"
#include "stage.h"

struct blitter {
	/* How many levels its rounding may put it from tilepan's picture, in each format. */
	int tolerance, tolerance_rgb565;
	/* Returns the state that the other calls take, or NULL. */
	void *(*create)(const struct stage *stage, struct screen *screen, struct error *error);
	/*
	 * Draws a part of the screen, whose top left is at `corner` on the map, and nothing else.
	 */
	bool (*draw)(void *state, struct offset corner, struct rect part, struct error *error);
	void (*destroy)(void *state);
};

extern const struct blitter blitter_sdl, blitter_sdl_rle, blitter_pixman;
