#include "render/items/polyline_raster.h"

#include <string.h>

/* A shorter run is blended sooner than a kernel starts. */
#define LONG_RUN 6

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

static void encode(struct raster_tile *tile, const struct coverage_mask *mask)
{
	struct rect box = find_box(mask);

	tile->rect = rect_moved(box, mask->rect.x0, mask->rect.y0);
	for (int y = box.y0; y < box.y1; y++) {
		const uint8_t *row = mask->cover[y];
		uint16_t *start = &tile->row_starts[y - box.y0];

		if (y > box.y0 && memcmp(row, mask->cover[y - 1], SQUARE_SIDE) == 0) {
			*start = start[-1];
			continue;
		}
		*start = tile->run_count;
		for (int x = box.x0, end = x; x < box.x1; x = end) {
			while (end < box.x1 && row[end] == row[x])
				end++;
			tile->runs[tile->run_count++] =
				(struct alpha_run){ (uint8_t)(end - x), row[x] };
		}
	}
}

const struct raster_tile *polyline_rasterize(const struct polyline *polyline, int32_t zoom,
					     struct offset square, union raster_buffer *buffer)
{
	const struct polyline_style *style = &polyline->style;
	struct rect rect = rect_intersection(square_rect(square), polyline_bounds(polyline, zoom));
	struct coverage_mask body = { .rect = rect }, edge = { .rect = rect };
	enum coverage of_body =
		(style->is_area ? coverage_fill : coverage_stroke)(&body, polyline, zoom);
	enum coverage of_edge =
		style->is_area ? coverage_stroke(&edge, polyline, zoom) : COVERS_NONE;
	struct raster_tile *tile = &buffer->tile;

	*tile = (struct raster_tile){ .color = style->color | 0xff000000 };
	if (of_body == COVERS_ALL && of_edge == COVERS_NONE) {
		tile->rect = rect;
		tile->runs[tile->run_count++] = (struct alpha_run){ (uint8_t)rect_width(rect),
								    (uint8_t)(style->color >> 24) };
	} else if (of_body != COVERS_NONE || of_edge != COVERS_NONE) {
		find_alphas(&body, &edge, (uint8_t)(style->color >> 24));
		encode(tile, &body);
	}
	return tile;
}

/* The rectangle is within the canvas. */
static void blend_color(const struct canvas *canvas, struct rect rect, uint32_t color)
{
	uint32_t row[SQUARE_SIDE + IMAGE_SLACK];

	if (rect_width(rect) < LONG_RUN) {
		for (int32_t y = rect.y0; y < rect.y1; y++) {
			uint32_t *pixel = canvas_at(canvas, rect.x0, y);

			for (int32_t x = rect.x0; x < rect.x1; x++, pixel++)
				*pixel = pixel_over(color, *pixel);
		}
		return;
	}
	for (size_t x = 0; x < LENGTH(row); x++)
		row[x] = color;
	canvas_draw_canvas(canvas, &(struct canvas){ .rect = rect, .pixels = row },
			   (struct offset){ 0, 0 }, 255);
}

void raster_tile_draw(const struct raster_tile *tile, const struct canvas *canvas)
{
	struct rect cut = rect_intersection(tile->rect, canvas->rect);

	for (int32_t y = cut.y0, end = y; !rect_is_empty(cut) && y < cut.y1; y = end) {
		uint16_t start = tile->row_starts[y - tile->rect.y0];
		const struct alpha_run *run = &tile->runs[start];

		while (end < cut.y1 && tile->row_starts[end - tile->rect.y0] == start)
			end++;
		for (int32_t x = tile->rect.x0; x < cut.x1; x += run++->length) {
			if (run->alpha > 0 && x + run->length > cut.x0)
				blend_color(canvas,
					    (struct rect){ MAX(x, cut.x0), y,
							   MIN(x + run->length, cut.x1), end },
					    pixel_scale(tile->color, run->alpha));
		}
	}
}
