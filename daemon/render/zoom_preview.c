#include "render/zoom_preview.h"

#include <string.h>

#include "output/output.h"

#define CACHE_LINE 64
#define ROWS_AT_ONCE 8

/* Where in the picture's ring the centre of a world pixel falls, along one axis; or -1. */
static int32_t stretched(const struct zoom_preview *preview, int32_t at, bool is_y)
{
	struct projection now = preview->projection, old = preview->picture->projection;
	struct rect view = preview->picture->view;
	int32_t low = is_y ? view.y0 : view.x0, high = is_y ? view.y1 : view.x1;
	double before = ((is_y ? now.origin.y : now.origin.x) + at + 0.5) * old.zoom / now.zoom -
			(is_y ? old.origin.y : old.origin.x);

	return before >= low && before < high ? floor_mod((int32_t)floor(before), high - low) : -1;
}

struct stretch {
	size_t bytes; /* of a pixel */
	/* The columns that are in the picture are one run, from `first` to `end`. */
	size_t width, first, end;
	/* From half to twice the size, moving two pixels as one errs by less than a pixel. */
	bool in_pairs;
	size_t from_ahead, to_ahead; /* in bytes, to the rows that are likely next */
	uint16_t columns[OUTPUT_MAX_SIDE];
	uint32_t plain[OUTPUT_MAX_SIDE]; /* a row of the colour that lies round the picture */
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

/* `from` may be NULL. */
static void stretch_row(const struct stretch *stretch, uint8_t *to, const uint8_t *from)
{
	size_t bytes = stretch->bytes, end = from ? stretch->end : stretch->first;

	memcpy(to, stretch->plain, stretch->first * bytes);
	if (from && bytes == 4 && stretch->in_pairs)
		gather(stretch, to, from, 4, 2);
	else if (from && bytes == 4)
		gather(stretch, to, from, 4, 1);
	else if (from && stretch->in_pairs)
		gather(stretch, to, from, 2, 2);
	else if (from)
		gather(stretch, to, from, 2, 1);
	memcpy(to + end * bytes, stretch->plain, (stretch->width - end) * bytes);
}

/* That column or one close to it, whose pair crosses neither the ring's edge nor the view's. */
static int32_t start_of_pair(const struct ring_picture *picture, int32_t column)
{
	int32_t width = rect_width(picture->view), left = floor_mod(picture->view.x0, width);

	while (column == width - 1 || column + 1 == left)
		column = column == left ? 0 : floor_mod(column - 1, width);
	return column;
}

static void find_columns(struct stretch *stretch, int32_t left, const struct zoom_preview *preview)
{
	const struct ring_picture *picture = preview->picture;

	for (size_t x = 0; x < stretch->width; x++) {
		int32_t column = stretched(preview, left + (int32_t)x, false);

		if (column < 0)
			continue;
		stretch->columns[x] =
			(uint16_t)(stretch->in_pairs ? start_of_pair(picture, column) : column);
		stretch->first = stretch->end == 0 ? x : stretch->first;
		stretch->end = x + 1;
	}
}

static void prepare(struct stretch *stretch, struct rect rect, size_t to_pitch,
		    const struct pixel_format *format, const struct zoom_preview *preview)
{
	const struct ring_picture *picture = preview->picture;
	double step = picture->projection.zoom / preview->projection.zoom;
	uint32_t color = preview->color;

	stretch->bytes = (size_t)format->bytes;
	stretch->width = (size_t)rect_width(rect);
	stretch->first = stretch->end = 0;
	stretch->in_pairs = rect_width(picture->view) > 2 && step >= 0.5 && step <= 2;
	stretch->from_ahead = picture->surface.pitch * (size_t)clamp(step, 1, OUTPUT_MAX_SIDE);
	stretch->to_ahead = to_pitch;
	for (size_t x = 0; x < stretch->width; x++)
		stretch->plain[x] = format->bytes == 2 ? pixel_to_rgb565(color) * 0x10001U : color;
	find_columns(stretch, rect.x0, preview);
}

static void stretch_rows(const struct stretch *stretch, uint8_t *to, size_t pitch, int32_t top,
			 int32_t count, const struct zoom_preview *preview)
{
	const struct ring_picture *picture = preview->picture;
	int32_t above = -1;

	for (int32_t y = top; y < top + count; y++, to += pitch) {
		int32_t row = stretched(preview, y, true);

		if (row >= 0 && row == above)
			memcpy(to, to - pitch, stretch->width * stretch->bytes);
		else
			stretch_row(stretch, to,
				    row >= 0 ? surface_at(&picture->surface, 0, row) : NULL);
		above = row;
	}
}

void zoom_preview_draw(const struct surface *to, struct offset at, struct rect rect,
		       const struct zoom_preview *preview)
{
	struct stretch stretch;

	prepare(&stretch, rect, to->pitch, to->format, preview);
	stretch_rows(&stretch, surface_at(to, at.x, at.y), to->pitch, rect.y0, rect_height(rect),
		     preview);
}

void zoom_preview_send(const struct surface *to, struct offset at, struct rect rect,
		       const struct zoom_preview *preview, struct band_store *scratch)
{
	int32_t rows = MIN(BAND_PIXELS / rect_width(rect), ROWS_AT_ONCE);
	struct canvas band = band_for(scratch, (struct rect){ 0, 0, rect_width(rect), rows });
	struct stretch stretch;

	prepare(&stretch, rect, 0, to->format, preview);
	for (int32_t y = 0; y < rect_height(rect); y += rows) {
		struct block block = {
			.to = surface_at(to, at.x, at.y + y),
			.from = (const uint8_t *)band.pixels,
			.to_pitch = to->pitch,
			.from_pitch = band.stride * 4,
			.width = rect_width(rect) * to->format->bytes,
			.height = MIN(rows, rect_height(rect) - y),
		};

		stretch_rows(&stretch, (uint8_t *)band.pixels, block.from_pitch, rect.y0 + y,
			     block.height, preview);
		scratch->kernels->stream(&block);
	}
}
