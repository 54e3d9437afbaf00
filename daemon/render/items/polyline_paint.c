#include "render/items/polyline_paint.h"

#include <string.h>

#include "render/items/coverage.h"

/* The world is cut into squares, and an outline is only ever rasterised a whole one at a time. */
#define SIDE STENCIL_SIDE

/* Gives each pixel its alpha. A fill and its edge have the same colour, so that is all it takes. */
static void find_alphas(struct stencil *restrict body, const struct stencil *restrict edge,
			uint8_t alpha)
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
static struct rect find_box(const struct stencil *stencil)
{
	struct rect box = { 0, SIDE, rect_width(stencil->rect), 0 };
	uint8_t columns[SIDE] = { 0 };

	for (int y = 0; y < rect_height(stencil->rect); y++) {
		uint8_t row = 0;

		for (int x = 0; x < SIDE; x++) {
			row |= stencil->cover[y][x];
			columns[x] |= stencil->cover[y][x];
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
static void color_in(struct ink *ink, const struct stencil *stencil, uint32_t solid,
		     uint32_t *pixels)
{
	struct rect box = find_box(stencil);
	uint8_t alpha = stencil->cover[box.y0][box.x0];
	uint32_t color = pixel_scale(solid, alpha), *next = pixels;

	ink->rect = rect_moved(box, stencil->rect.x0, stencil->rect.y0);
	ink->color = color;
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			if (stencil->cover[y][x] != alpha) {
				alpha = stencil->cover[y][x];
				color = pixel_scale(solid, alpha);
				ink->pixels = pixels;
			}
			*next++ = color;
		}
	}
	memset(next, 0, IMAGE_SLACK * sizeof(*next));
}

/* `pixels` has room for a square. */
static struct ink make_ink(const struct outline *outline, int32_t zoom, struct square square,
			   uint32_t *pixels)
{
	const struct outline_style *style = &outline->style;
	struct rect whole =
		rect_at(square.col * SIDE, square.row * SIDE, (struct size){ SIDE, SIDE });
	struct rect rect = rect_intersection(whole, outline_bounds(outline, zoom));
	struct stencil body = { .rect = rect }, edge = { .rect = rect };
	enum coverage of_body =
		(style->is_area ? stencil_fill : stencil_stroke)(&body, outline, zoom);
	enum coverage of_edge = style->is_area ? stencil_stroke(&edge, outline, zoom) : COVERS_NONE;
	struct ink ink = { .square = square };

	if (of_body == COVERS_ALL && of_edge == COVERS_NONE) {
		ink.rect = rect;
		ink.color = pixel_premultiply(style->color);
	} else if (of_body != COVERS_NONE || of_edge != COVERS_NONE) {
		find_alphas(&body, &edge, (uint8_t)(style->color >> 24));
		color_in(&ink, &body, style->color | 0xff000000, pixels);
	}
	return ink;
}

static void draw_ink(const struct ink *ink, const struct canvas *canvas)
{
	struct canvas above = { .rect = ink->rect,
				.pixels = ink->pixels,
				.stride = (size_t)rect_width(ink->rect) };
	uint32_t row[SIDE + IMAGE_SLACK];

	if (!rect_overlaps(ink->rect, canvas->rect))
		return;
	if (!ink->pixels) {
		for (size_t x = 0; x < LENGTH(row); x++)
			row[x] = ink->color;
		above.pixels = row;
		above.stride = 0;
	}
	canvas_draw_canvas(canvas, &above, (struct offset){ 0, 0 }, 255);
}

static void draw_square(struct items *items, struct item *item, struct square square,
			const struct canvas *canvas)
{
	const struct ink *kept = inkwell_recall(&items->inkwell, square);

	if (kept) {
		draw_ink(kept, canvas);
		return;
	}

	uint32_t pixels[SIDE * SIDE + IMAGE_SLACK];
	struct ink ink = make_ink(item->outline, items->zoom, square, pixels);

	draw_ink(&ink, canvas);
	inkwell_keep(&items->inkwell, &item->inks, &ink);
}

void inking_draw(struct items *items, struct item *item, const struct canvas *canvas)
{
	struct rect rect =
		rect_intersection(outline_bounds(item->outline, items->zoom), canvas->rect);

	if (rect_is_empty(rect))
		return;
	for (int32_t row = (int32_t)floor_div(rect.y0, SIDE); row * SIDE < rect.y1; row++) {
		for (int32_t col = (int32_t)floor_div(rect.x0, SIDE); col * SIDE < rect.x1; col++)
			draw_square(items, item, (struct square){ item->version, col, row },
				    canvas);
	}
}
