/*
 * Rasterising drawings, antialiased. The world is cut into squares, and only whole ones are
 * rasterised, so a pixel is the same whichever band it is painted in.
 */
#pragma once

#include "gfx/canvas.h"
#include "render/items/coverage.h"
#include "scene/items/drawing.h"

#define SQUARE_SIDE COVERAGE_SIDE

/*
 * What a drawing has in one square. In one colour, that is spans of alphas, and a thin line takes a
 * few hundred bytes. In more, it is pixels.
 */
struct raster_tile {
	struct rect rect;		  /* in world pixels; empty if it draws nothing */
	uint32_t color;			  /* opaque; or 0 for pixels */
	uint16_t size;			  /* of the spans */
	uint16_t stride;		  /* of the pixels; 0 if all rows are alike */
	uint16_t row_starts[SQUARE_SIDE]; /* rows that are alike share their spans */
	_Alignas(uint32_t) uint8_t spans[];
};

/* Room for any tile. A row's spans never take twice as many bytes as it has pixels. */
union raster_buffer {
	struct raster_tile tile;
	uint8_t bytes[sizeof(struct raster_tile) +
		      (size_t)4 * (SQUARE_SIDE * SQUARE_SIDE + IMAGE_SLACK)];
};

static inline size_t raster_tile_size(const struct raster_tile *tile)
{
	return sizeof(*tile) + tile->size;
}

static inline struct rect square_rect(struct offset square)
{
	return rect_scaled(rect_at(square.x, square.y, (struct size){ 1, 1 }), SQUARE_SIDE);
}

/* Any thread may call it. */
const struct raster_tile *drawing_rasterize(const struct drawing *drawing,
					    struct projection projection, struct offset square,
					    union raster_buffer *buffer);

void raster_tile_draw(const struct raster_tile *tile, const struct canvas *canvas);
