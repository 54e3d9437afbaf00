/* Drawing into a rectangle of premultiplied 0xAARRGGBB pixels. */
#pragma once

#include "map/sprite.h"

struct canvas {
	struct rect rect; /* the pixels it holds; all drawing is cut to it */
	uint32_t *pixels;
	size_t stride;
};

static inline uint32_t *canvas_at(const struct canvas *canvas, int32_t x, int32_t y)
{
	return &canvas->pixels[(size_t)(y - canvas->rect.y0) * canvas->stride +
			       (size_t)(x - canvas->rect.x0)];
}

/* Replaces what is there. */
void canvas_fill(const struct canvas *canvas, struct rect rect, uint32_t color);

/* Draws over what is there, with the top left of the sprite's ink at (x, y). */
void canvas_draw_sprite(const struct canvas *canvas, const struct sprite *sprite, int32_t x,
			int32_t y, uint8_t alpha);

/* Draws another canvas over this one, moved by (dx, dy). */
void canvas_draw_canvas(const struct canvas *canvas, const struct canvas *above, int32_t dx,
			int32_t dy);
