#include "render/items/drawing_raster.h"
#include "render/items/paint_paths.h"

#include <string.h>

/*
 * A span is a byte for its first column, one for its length, and an alpha for each pixel. With
 * UNIFORM in its length, it has one alpha for all. END_OF_ROW stands for a first column.
 */
#define UNIFORM 0x80
#define END_OF_ROW 0xff
/* A shorter run of one alpha is blended sooner than a kernel starts. */
#define LONG_RUN 8
/* A row that would have more is one span, which a kernel blends. */
#define MOST_SPANS 3
#define LONG_SPAN 16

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

static int run_length(const uint8_t *alphas, int x, int end)
{
	int length = 1;

	while (x + length < end && alphas[x + length] == alphas[x])
		length++;
	return length;
}

/* Returns where its spans end. */
static uint8_t *encode_row(const uint8_t *alphas, int width, uint8_t *out)
{
	uint8_t *first = out, *mixed = NULL; /* the second is the span that more pixels can join */
	int count = 0;

	for (int x = 0, length; x < width; x += length) {
		length = run_length(alphas, x, width);
		if (alphas[x] == 0) {
			mixed = NULL;
		} else if (length >= LONG_RUN) {
			out = mempcpy(
				out,
				(uint8_t[]){ (uint8_t)x, (uint8_t)(length | UNIFORM), alphas[x] },
				3);
			mixed = NULL;
			count++;
		} else {
			count += !mixed;
			if (!mixed)
				out = mempcpy(mixed = out, (uint8_t[]){ (uint8_t)x, 0 }, 2);
			mixed[1] += (uint8_t)length;
			out = mempcpy(out, &alphas[x], (size_t)length);
		}
	}
	if (count > MOST_SPANS)
		out = mempcpy(mempcpy(first, (uint8_t[]){ 0, (uint8_t)width }, 2), alphas,
			      (size_t)width);
	*out = END_OF_ROW;
	return out + 1;
}

static void encode(struct raster_tile *tile, const struct coverage_mask *mask)
{
	struct rect box = find_box(mask);

	tile->rect = rect_moved(box, mask->rect.x0, mask->rect.y0);
	for (int y = box.y0; y < box.y1; y++) {
		uint16_t *start = &tile->row_starts[y - box.y0];

		if (y > box.y0 && memcmp(mask->cover[y], mask->cover[y - 1], SQUARE_SIDE) == 0) {
			*start = start[-1];
			continue;
		}
		*start = tile->size;
		tile->size = (uint16_t)(encode_row(&mask->cover[y][box.x0], rect_width(box),
						   &tile->spans[*start]) -
					tile->spans);
	}
}

static void rasterize_alphas(struct raster_tile *tile, const struct polyline *polyline,
			     struct projection projection, struct rect rect)
{
	const struct polyline_style *style = &polyline->style;
	struct coverage_mask body = { .rect = rect }, edge = { .rect = rect };
	enum coverage of_body =
		style->is_area ? coverage_fill(&body, polyline, projection)
			       : coverage_stroke(&body, polyline, projection, style->width);
	enum coverage of_edge = style->is_area
					? coverage_stroke(&edge, polyline, projection, style->width)
					: COVERS_NONE;

	tile->color = style->color | 0xff000000;
	if (of_body == COVERS_ALL && of_edge == COVERS_NONE) {
		tile->rect = rect;
		memset(body.cover[0], (int)(style->color >> 24), SQUARE_SIDE);
		tile->size = (uint16_t)(encode_row(body.cover[0], rect_width(rect), tile->spans) -
					tile->spans);
	} else if (of_body != COVERS_NONE || of_edge != COVERS_NONE) {
		find_alphas(&body, &edge, (uint8_t)(style->color >> 24));
		encode(tile, &body);
	}
}

static void rasterize_pixels(struct raster_tile *tile, const struct drawing *drawing,
			     struct projection projection, struct rect rect)
{
	uint32_t pixels[SQUARE_SIDE * SQUARE_SIDE + IMAGE_SLACK];
	struct canvas canvas = { rect, pixels, SQUARE_SIDE, kernels_best() };
	uint8_t *out = tile->spans;

	tile->rect = paint_paths(&canvas, drawing, projection);
	tile->stride = (uint16_t)(canvas.stride > 0 ? rect_width(tile->rect) : 0);
	for (int32_t y = tile->rect.y0;
	     y < tile->rect.y1 && (tile->stride > 0 || out == tile->spans); y++)
		out = mempcpy(out, canvas_at(&canvas, tile->rect.x0, y),
			      sizeof(*pixels) * (size_t)rect_width(tile->rect));
	memset(out, 0, sizeof(*pixels) * IMAGE_SLACK);
	tile->size = (uint16_t)((size_t)(out - tile->spans) + sizeof(*pixels) * IMAGE_SLACK);
}

const struct raster_tile *drawing_rasterize(const struct drawing *drawing,
					    struct projection projection, struct offset square,
					    union raster_buffer *buffer)
{
	struct rect rect =
		rect_intersection(square_rect(square), drawing_bounds(drawing, projection));

	buffer->tile = (struct raster_tile){ 0 };
	if (drawing->count == 1 && !drawing->paths->style.outline)
		rasterize_alphas(&buffer->tile, drawing->paths,
				 drawing_projection(drawing, projection), rect);
	else
		rasterize_pixels(&buffer->tile, drawing, projection, rect);
	return &buffer->tile;
}

struct blending {
	const struct raster_tile *tile;
	const struct canvas *canvas;
	bool has_colors;
	uint32_t colors[256]; /* for each alpha, once a span is long enough to need them */
};

/* A kernel blends one row of colours over each row of the rectangle. */
static void blend_long_span(struct blending *blending, const uint8_t *span, int32_t skipped,
			    struct rect rect)
{
	uint32_t row[SQUARE_SIDE + IMAGE_SLACK], color = blending->tile->color;
	uint32_t uniform = pixel_scale(color, span[2]);

	for (size_t x = 0; x < LENGTH(row); x++)
		row[x] = uniform;
	if (!(span[1] & UNIFORM)) {
		for (uint32_t alpha = 0; !blending->has_colors && alpha < LENGTH(blending->colors);
		     alpha++)
			blending->colors[alpha] = pixel_scale(color, alpha);
		blending->has_colors = true;
		for (int32_t x = 0; x < rect_width(rect); x++)
			row[x] = blending->colors[span[2 + skipped + x]];
	}
	canvas_draw_canvas(blending->canvas, &(struct canvas){ .rect = rect, .pixels = row },
			   (struct offset){ 0, 0 }, 255);
}

/* Into each row of the rectangle, which is within the canvas. */
static void draw_spans(struct blending *blending, const uint8_t *span, struct rect rect)
{
	for (uint32_t color = blending->tile->color; span[0] != END_OF_ROW;
	     span += 2 + (span[1] & UNIFORM ? 1 : span[1])) {
		int32_t start = blending->tile->rect.x0 + span[0];
		int32_t x0 = MAX(start, rect.x0), x1 = MIN(start + (span[1] & ~UNIFORM), rect.x1);

		if (x0 >= x1)
			continue;
		if (span[1] & UNIFORM || x1 - x0 >= LONG_SPAN) {
			blend_long_span(blending, span, x0 - start,
					(struct rect){ x0, rect.y0, x1, rect.y1 });
			continue;
		}
		for (int32_t y = rect.y0; y < rect.y1; y++) {
			uint32_t *pixel = canvas_at(blending->canvas, x0, y);

			for (int32_t x = x0; x < x1; x++, pixel++)
				*pixel =
					pixel_over(pixel_scale(color, span[2 + x - start]), *pixel);
		}
	}
}

void raster_tile_draw(const struct raster_tile *tile, const struct canvas *canvas)
{
	struct rect cut = rect_intersection(tile->rect, canvas->rect), rows = cut;
	struct blending blending;

	if (!tile->color) {
		canvas_draw_canvas(canvas,
				   &(struct canvas){ tile->rect, (uint32_t *)tile->spans,
						     .stride = tile->stride },
				   (struct offset){ 0, 0 }, 255);
		return;
	}
	blending.tile = tile;
	blending.canvas = canvas;
	blending.has_colors = false;
	for (; cut.x0 < cut.x1 && rows.y0 < cut.y1; rows.y0 = rows.y1) {
		uint16_t start = tile->row_starts[rows.y0 - tile->rect.y0];

		rows.y1 = rows.y0 + 1;
		while (rows.y1 < cut.y1 && tile->row_starts[rows.y1 - tile->rect.y0] == start)
			rows.y1++;
		draw_spans(&blending, &tile->spans[start], rows);
	}
}
