/*
 * Rasterising lines and areas, antialiased. The world is cut into squares, and only whole ones are
 * rasterised, so a pixel is the same whichever band it is painted in.
 */
#pragma once

#include "gfx/canvas.h"
#include "render/items/coverage.h"

#define SQUARE_SIDE COVERAGE_SIDE
#define SQUARE_PIXELS (SQUARE_SIDE * SQUARE_SIDE + IMAGE_SLACK)

/* What a polyline draws in one square. */
struct raster_tile {
	struct rect rect; /* in world pixels; empty if it draws nothing */
	uint32_t color;	  /* of all of that, if it has no pixels */
	uint32_t *pixels; /* with IMAGE_SLACK to spare */
};

static inline struct rect square_rect(struct offset square)
{
	return rect_scaled(rect_at(square.x, square.y, (struct size){ 1, 1 }), SQUARE_SIDE);
}

/* Any thread may call it. */
struct raster_tile polyline_rasterize(const struct polyline *polyline, int32_t zoom,
				      struct offset square, uint32_t pixels[SQUARE_PIXELS]);

void raster_tile_draw(const struct raster_tile *tile, const struct canvas *canvas);
