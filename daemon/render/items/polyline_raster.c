#include "render/items/polyline_raster.h"

#include <string.h>

/* Gives each pixel its alpha. A fill and its edge have the same colour, so that is all it takes. */
static void find_alphas(struct coverage_mask *restrict body,
			const struct coverage_mask *restrict edge, uint8_t alpha)
{
	for (int y = 0; y < rect_height(body->rect); y++) {
		/* Sums of 16 bits over whole rows, which the compiler turns into vectors. */
		for (int x = 0; x < SQUARE_SIDE; x++) {
			uint8_t below =
				(uint8_t)((uint16_t)(body->cover[y][x] * alpha + 127) / 255);
			uint8_t above = edge->cover[y][x];

			body->cover[y][x] =
				(uint8_t)(above + (uint16_t)(below * (255 - above) + 127) / 255);
		}
	}
}

/* Round the pixels that have any alpha, from the mask's top left. */
static struct rect find_box(const struct coverage_mask *mask)
{
	struct rect box = { 0, SQUARE_SIDE, rect_width(mask->rect), 0 };
	uint8_t columns[SQUARE_SIDE] = { 0 };

	for (int y = 0; y < rect_height(mask->rect); y++) {
		uint8_t row = 0;

		for (int x = 0; x < SQUARE_SIDE; x++) {
			row |= mask->cover[y][x];
			columns[x] |= mask->cover[y][x];
		}
		if (row) {
			box.y0 = MIN(box.y0, y);
			box.y1 = y + 1;
		}
	}
	while (box.x0 < box.x1 && !columns[box.x0])
		box.x0++;
	while (box.x0 < box.x1 && !columns[box.x1 - 1])
		box.x1--;
	return rect_is_empty(box) ? (struct rect){ 0 } : box;
}

/* Most pixels have the alpha of the one before. */
static void color_in(struct raster_tile *tile, const struct coverage_mask *mask, uint32_t solid,
		     uint32_t *pixels)
{
	struct rect box = find_box(mask);
	uint8_t alpha = mask->cover[box.y0][box.x0];
	uint32_t color = pixel_scale(solid, alpha), *next = pixels;

	tile->rect = rect_moved(box, mask->rect.x0, mask->rect.y0);
	tile->color = color;
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			if (mask->cover[y][x] != alpha) {
				alpha = mask->cover[y][x];
				color = pixel_scale(solid, alpha);
				tile->pixels = pixels;
			}
			*next++ = color;
		}
	}
	memset(next, 0, IMAGE_SLACK * sizeof(*next));
}

struct raster_tile polyline_rasterize(const struct polyline *polyline, int32_t zoom,
				      struct offset square, uint32_t pixels[SQUARE_PIXELS])
{
	const struct polyline_style *style = &polyline->style;
	struct rect rect = rect_intersection(square_rect(square), polyline_bounds(polyline, zoom));
	struct coverage_mask body = { .rect = rect }, edge = { .rect = rect };
	enum coverage of_body =
		(style->is_area ? coverage_fill : coverage_stroke)(&body, polyline, zoom);
	enum coverage of_edge =
		style->is_area ? coverage_stroke(&edge, polyline, zoom) : COVERS_NONE;
	struct raster_tile tile = { 0 };

	if (of_body == COVERS_ALL && of_edge == COVERS_NONE) {
		tile.rect = rect;
		tile.color = pixel_premultiply(style->color);
	} else if (of_body != COVERS_NONE || of_edge != COVERS_NONE) {
		find_alphas(&body, &edge, (uint8_t)(style->color >> 24));
		color_in(&tile, &body, style->color | 0xff000000, pixels);
	}
	return tile;
}

void raster_tile_draw(const struct raster_tile *tile, const struct canvas *canvas)
{
	struct canvas above = { .rect = tile->rect,
				.pixels = tile->pixels,
				.stride = (size_t)rect_width(tile->rect) };
	uint32_t row[SQUARE_SIDE + IMAGE_SLACK];

	if (!rect_overlaps(tile->rect, canvas->rect))
		return;
	if (!tile->pixels) {
		for (size_t x = 0; x < LENGTH(row); x++)
			row[x] = tile->color;
		above.pixels = row;
		above.stride = 0;
	}
	canvas_draw_canvas(canvas, &above, (struct offset){ 0, 0 }, 255);
}
