#include "render/items/polyline_paint.h"

#include <string.h>

#include "render/items/coverage.h"

/* The world is cut into squares, and an outline is only ever rasterised a whole one at a time. */
#define SIDE COVERAGE_SIDE

/* Gives each pixel its alpha. A fill and its edge have the same colour, so that is all it takes. */
static void find_alphas(struct coverage_mask *restrict body,
			const struct coverage_mask *restrict edge, uint8_t alpha)
{
	for (int y = 0; y < rect_height(body->rect); y++) {
		/* Sums of 16 bits over whole rows, which the compiler turns into vectors. */
		for (int x = 0; x < SIDE; x++) {
			uint8_t below =
				(uint8_t)((uint16_t)(body->cover[y][x] * alpha + 127) / 255);
			uint8_t above = edge->cover[y][x];

			body->cover[y][x] =
				(uint8_t)(above + (uint16_t)(below * (255 - above) + 127) / 255);
		}
	}
}

/* Round the pixels that have any alpha, from the stencil's top left. */
static struct rect find_box(const struct coverage_mask *mask)
{
	struct rect box = { 0, SIDE, rect_width(mask->rect), 0 };
	uint8_t columns[SIDE] = { 0 };

	for (int y = 0; y < rect_height(mask->rect); y++) {
		uint8_t row = 0;

		for (int x = 0; x < SIDE; x++) {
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

/* `pixels` has room for a square. */
static struct raster_tile make_ink(const struct polyline *polyline, int32_t zoom,
				   struct square square, uint32_t *pixels)
{
	const struct polyline_style *style = &polyline->style;
	struct rect whole =
		rect_at(square.col * SIDE, square.row * SIDE, (struct size){ SIDE, SIDE });
	struct rect rect = rect_intersection(whole, polyline_bounds(polyline, zoom));
	struct coverage_mask body = { .rect = rect }, edge = { .rect = rect };
	enum coverage of_body =
		(style->is_area ? coverage_fill : coverage_stroke)(&body, polyline, zoom);
	enum coverage of_edge =
		style->is_area ? coverage_stroke(&edge, polyline, zoom) : COVERS_NONE;
	struct raster_tile tile = { .square = square };

	if (of_body == COVERS_ALL && of_edge == COVERS_NONE) {
		tile.rect = rect;
		tile.color = pixel_premultiply(style->color);
	} else if (of_body != COVERS_NONE || of_edge != COVERS_NONE) {
		find_alphas(&body, &edge, (uint8_t)(style->color >> 24));
		color_in(&tile, &body, style->color | 0xff000000, pixels);
	}
	return tile;
}

static void draw_ink(const struct raster_tile *tile, const struct canvas *canvas)
{
	struct canvas above = { .rect = tile->rect,
				.pixels = tile->pixels,
				.stride = (size_t)rect_width(tile->rect) };
	uint32_t row[SIDE + IMAGE_SLACK];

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

static void draw_square(struct items *items, struct item *item, struct square square,
			const struct canvas *canvas)
{
	const struct raster_tile *kept = polyline_cache_recall(&items->polyline_cache, square);

	if (kept) {
		draw_ink(kept, canvas);
		return;
	}

	uint32_t pixels[SIDE * SIDE + IMAGE_SLACK];
	struct raster_tile tile = make_ink(item->polyline, items->zoom, square, pixels);

	draw_ink(&tile, canvas);
	polyline_cache_keep(&items->polyline_cache, &item->raster_tiles, &tile);
}

void polyline_paint(struct items *items, struct item *item, const struct canvas *canvas)
{
	struct rect rect =
		rect_intersection(polyline_bounds(item->polyline, items->zoom), canvas->rect);

	if (rect_is_empty(rect))
		return;
	for (int32_t row = (int32_t)floor_div(rect.y0, SIDE); row * SIDE < rect.y1; row++) {
		for (int32_t col = (int32_t)floor_div(rect.x0, SIDE); col * SIDE < rect.x1; col++)
			draw_square(items, item, (struct square){ item->version, col, row },
				    canvas);
	}
}
