#include "render/ring.h"

#include <string.h>

#include "output/output.h"

/* A part of a rectangle that does not wrap round the ring, and where it lies in it. */
struct piece {
	struct rect rect;
	struct offset at;
};

static int split(const struct ring *ring, struct rect rect, struct piece pieces[4])
{
	struct size size = ring->surface.size;
	int32_t left = rect.x0 - floor_mod(rect.x0, size.width);
	int32_t top = rect.y0 - floor_mod(rect.y0, size.height);
	int count = 0;

	for (int32_t y = top; y < rect.y1; y += size.height) {
		for (int32_t x = left; x < rect.x1; x += size.width) {
			struct rect part = rect_intersection(rect, rect_at(x, y, size));

			pieces[count++] = (struct piece){ part, { part.x0 - x, part.y0 - y } };
		}
	}
	return count;
}

void ring_store(const struct ring *ring, const struct canvas *canvas)
{
	struct piece pieces[4];
	int count = split(ring, canvas->rect, pieces);

	for (int i = 0; i < count; i++)
		canvas_convert(canvas, pieces[i].rect, &ring->surface, pieces[i].at);
}

void ring_load(const struct ring *ring, const struct canvas *canvas)
{
	struct piece pieces[4];
	int count = split(ring, canvas->rect, pieces);

	for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
		for (int32_t y = 0; y < rect_height(piece->rect); y++)
			ring->surface.format->unpack(
				canvas_at(canvas, piece->rect.x0, piece->rect.y0 + y),
				surface_at(&ring->surface, piece->at.x, piece->at.y + y),
				rect_width(piece->rect));
	}
}

void ring_copy(const struct ring *ring, struct rect rect, const struct surface *to,
	       struct offset origin)
{
	struct piece pieces[4];
	int count = split(ring, rect, pieces);

	for (const struct piece *piece = pieces; piece < pieces + count; piece++)
		ring->kernels->stream(&(struct block){
			.to = surface_at(to, piece->rect.x0 - origin.x, piece->rect.y0 - origin.y),
			.from = surface_at(&ring->surface, piece->at.x, piece->at.y),
			.to_pitch = to->pitch,
			.from_pitch = ring->surface.pitch,
			.width = rect_width(piece->rect) * to->format->bytes,
			.height = rect_height(piece->rect),
		});
}

#define CACHE_LINE 64

/* Where in the picture's ring the centre of a world pixel falls, or -1. */
static int32_t stretched(int32_t at, int32_t zoom, int32_t old_zoom, int32_t low, int32_t high)
{
	int64_t old = floor_div((2 * (int64_t)at + 1) * old_zoom, 2 * (int64_t)zoom);

	return old >= low && old < high ? floor_mod((int32_t)old, high - low) : -1;
}

struct stretch {
	size_t bytes; /* of a pixel */
	/* The columns that are in the picture are one run, from `first` to `end`. */
	size_t width, first, end;
	/* From half to twice the size, moving two pixels as one errs by less than a pixel. */
	bool in_pairs;
	size_t from_ahead, to_ahead; /* in bytes, to the rows that are likely next */
	uint16_t columns[OUTPUT_MAX_SIDE];
};

/* The constants make each memcpy() one move. */
static inline __attribute__((always_inline)) void
gather(const struct stretch *stretch, uint8_t *to, const uint8_t *from, size_t bytes, size_t run)
{
	const uint8_t *from_next = from + stretch->from_ahead, *to_next = to + stretch->to_ahead;
	size_t x = stretch->first, end = stretch->end, step = CACHE_LINE / bytes;

	for (; x + step <= end; x += step) {
		const uint16_t *columns = &stretch->columns[x];
		uint8_t *line = to + x * bytes;

		__builtin_prefetch(from_next + columns[0] * bytes);
		__builtin_prefetch(to_next + x * bytes, 1);
#pragma GCC unroll 16
		for (size_t i = 0; i < step; i += run)
			memcpy(line + i * bytes, from + columns[i] * bytes, run * bytes);
	}
	for (; x < end; x++)
		memcpy(to + x * bytes, from + stretch->columns[x] * bytes, bytes);
}

/* `from` may be NULL. `plain` is a row of the colour that lies round the picture. */
static void stretch_row(const struct stretch *stretch, uint8_t *to, const uint8_t *from,
			const void *plain)
{
	size_t bytes = stretch->bytes, end = from ? stretch->end : stretch->first;

	memcpy(to, plain, stretch->first * bytes);
	if (from && bytes == 4 && stretch->in_pairs)
		gather(stretch, to, from, 4, 2);
	else if (from && bytes == 4)
		gather(stretch, to, from, 4, 1);
	else if (from && stretch->in_pairs)
		gather(stretch, to, from, 2, 2);
	else if (from)
		gather(stretch, to, from, 2, 1);
	memcpy(to + end * bytes, plain, (stretch->width - end) * bytes);
}

/* That column or one close to it, whose pair crosses neither the ring's edge nor the view's. */
static int32_t start_of_pair(const struct ring_picture *picture, int32_t column)
{
	int32_t width = rect_width(picture->view), left = floor_mod(picture->view.x0, width);

	while (column == width - 1 || column + 1 == left)
		column = column == left ? 0 : floor_mod(column - 1, width);
	return column;
}

static void find_columns(struct stretch *stretch, int32_t left, int32_t zoom,
			 const struct ring_picture *picture)
{
	for (size_t x = 0; x < stretch->width; x++) {
		int32_t column = stretched(left + (int32_t)x, zoom, picture->zoom, picture->view.x0,
					   picture->view.x1);

		if (column < 0)
			continue;
		stretch->columns[x] =
			(uint16_t)(stretch->in_pairs ? start_of_pair(picture, column) : column);
		stretch->first = stretch->end == 0 ? x : stretch->first;
		stretch->end = x + 1;
	}
}

static void stretch_piece(const struct ring *ring, const struct piece *piece, int32_t zoom,
			  const struct ring_picture *picture, uint32_t color)
{
	struct stretch stretch = {
		.bytes = (size_t)ring->surface.format->bytes,
		.width = (size_t)rect_width(piece->rect),
		.in_pairs = rect_width(picture->view) > 2 && zoom <= 2 * picture->zoom &&
			    picture->zoom <= 2 * zoom,
		.from_ahead = ring->surface.pitch * (size_t)MAX(picture->zoom / zoom, 1),
		.to_ahead = ring->surface.pitch,
	};
	uint32_t plain[OUTPUT_MAX_SIDE];
	int32_t above = -1;

	for (size_t x = 0; x < stretch.width; x++)
		plain[x] = stretch.bytes == 2 ? pixel_to_rgb565(color) * 0x10001U : color;
	find_columns(&stretch, piece->rect.x0, zoom, picture);
	for (int32_t y = 0; y < rect_height(piece->rect); y++) {
		int32_t row = stretched(piece->rect.y0 + y, zoom, picture->zoom, picture->view.y0,
					picture->view.y1);
		uint8_t *to = surface_at(&ring->surface, piece->at.x, piece->at.y + y);

		if (row >= 0 && row == above)
			memcpy(to, to - ring->surface.pitch, stretch.width * stretch.bytes);
		else
			stretch_row(&stretch, to,
				    row >= 0 ? surface_at(&picture->surface, 0, row) : NULL, plain);
		above = row;
	}
}

void ring_stretch(const struct ring *ring, struct rect rect, int32_t zoom,
		  const struct ring_picture *picture, uint32_t color)
{
	struct piece pieces[4];
	int count = split(ring, rect, pieces);

	for (int i = 0; i < count; i++)
		stretch_piece(ring, &pieces[i], zoom, picture, color);
}
