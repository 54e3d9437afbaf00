/* Drawing into a rectangle of premultiplied 0xAARRGGBB pixels. */
#pragma once

#include "base/rotation.h"
#include "gfx/kernels/kernels.h"
#include "gfx/placed_sprite.h"
#include "gfx/surface.h"

struct canvas {
	struct rect rect; /* the pixels it holds; all drawing is cut to it */
	uint32_t *pixels; /* with IMAGE_SLACK to spare */
	size_t stride;
	const struct kernels *kernels;
};

static inline uint32_t *canvas_at(const struct canvas *canvas, int32_t x, int32_t y)
{
	return &canvas->pixels[(size_t)(y - canvas->rect.y0) * canvas->stride +
			       (size_t)(x - canvas->rect.x0)];
}

/* The same pixels, for drawing that is cut to a rectangle. It may be empty. */
static inline struct canvas canvas_part(const struct canvas *canvas, struct rect rect)
{
	struct canvas part = *canvas;

	part.rect = rect_intersection(rect, canvas->rect);
	if (!rect_is_empty(part.rect))
		part.pixels = canvas_at(canvas, part.rect.x0, part.rect.y0);
	return part;
}

/* Replaces what is there. */
void canvas_fill(const struct canvas *canvas, struct rect rect, uint32_t color);

/* Blends the placed sprite over the canvas, with its origin at `foot`. */
void canvas_draw_sprite(const struct canvas *canvas, const struct placed_sprite *picture,
			struct offset foot, uint8_t alpha);

/* Draws another canvas over this one, moved by `shift`. */
void canvas_draw_canvas(const struct canvas *canvas, const struct canvas *above,
			struct offset shift, uint8_t alpha);

/* Fills the canvas with a rotated copy of another. The rectangles must match after rotation. */
void canvas_rotate(const struct canvas *canvas, const struct canvas *from, enum rotation rotation);

/* Leaves these pixels, and perhaps a few more, as they would come back from a surface in RGB565. */
void canvas_round_to_rgb565(const struct canvas *canvas, struct rect rect);

/* Writes a part of the canvas to a surface, in its format, with its top left at `at`. */
void canvas_convert(const struct canvas *canvas, struct rect rect, const struct surface *to,
		    struct offset at);

/* Like canvas_convert(), but for the whole canvas and a surface that will not be read. */
void canvas_send(const struct canvas *canvas, const struct surface *to, struct offset at);
