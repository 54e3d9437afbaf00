/* What controls are drawn with. Colours are 0xAARRGGBB, not premultiplied. */
#pragma once

#include "gfx/canvas.h"
#include "ui/anchoring.h"

/* A rectangle with round corners. */
struct plate {
	struct rect rect;
	int32_t radius;
	uint32_t color;
};

void plate_paint(const struct canvas *canvas, struct plate plate);

/* A rectangle that it paints opaquely; it may be empty. */
struct rect plate_solid(struct plate plate);

/* The colour, with only that share of its alpha. */
static inline uint32_t color_faded(uint32_t color, double share)
{
	return (uint32_t)((color >> 24) * share) << 24 | (color & 0xffffff);
}

/* What lists and keyboards have in common. */
struct control_style {
	struct anchoring anchoring;
	int32_t size; /* of the text; 0 suits the screen */
	uint32_t color, background;
};

/* Larger screens are seen from further off. */
static inline int32_t usual_text_size(struct size screen)
{
	return 7 + MIN(screen.width, screen.height) / 36;
}
