#include "render/scale.h"

#include <string.h>

#define MAX_TAPS 5
#define WHOLE 256

/* The source pixels of one row or column of the result. The weights add up to WHOLE. */
struct taps {
	int32_t first; /* counted from the source canvas's edge */
	uint16_t count, weights[MAX_TAPS];
};

/*
 * `auto` takes just what the pixel covers: close in, that is crisp with an even edge. `smooth`
 * takes at least one source pixel's width, which close in is a linear blend. Lengths are in halves
 * of 1/zoom of a source pixel, which makes them all whole.
 */
static struct taps find_taps(int32_t at, int32_t origin, struct scaling scaling)
{
	int64_t pixel = 2 * (int64_t)scaling.zoom, center = (2 * (int64_t)at + 1) * ZOOM_UNIT;
	int64_t half = MAX(ZOOM_UNIT, scaling.filter == FILTER_SMOOTH ? scaling.zoom : 0);

	if (scaling.filter == FILTER_NEAREST)
		return (struct taps){ (int32_t)floor_div(center, pixel) - origin, 1, { WHOLE } };

	int64_t start = center - half, first = floor_div(start, pixel);
	struct taps taps = { .first = (int32_t)first - origin };

	for (uint32_t given = 0; given < WHOLE; taps.count++) {
		uint32_t covered =
			(uint32_t)MIN((first + taps.count + 1) * pixel - start, 2 * half);
		uint32_t total = (covered * WHOLE + (uint32_t)half) / (uint32_t)(2 * half);

		taps.weights[taps.count] = (uint16_t)(total - given);
		given = total;
	}
	return taps;
}

/* Red and blue share a multiplication. */
static inline uint32_t mix(const uint32_t *from, size_t step, const struct taps *taps, int count)
{
	uint32_t outer = 0x800080, green = 0x8000;

	for (int i = 0; i < count; i++) {
		outer += (from[i * step] & 0xff00ff) * taps->weights[i];
		green += (from[i * step] & 0xff00) * taps->weights[i];
	}
	return 0xff000000 | (outer >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static const uint32_t *mix_rows(uint32_t *row, const struct canvas *from, struct taps taps)
{
	const uint32_t *first = &from->pixels[(size_t)taps.first * from->stride];
	int32_t width = rect_width(from->rect);

	if (taps.count == 1)
		return first;
	for (int32_t x = 0; x < width; x++)
		row[x] = taps.count == 2 ? mix(first + x, from->stride, &taps, 2)
					 : mix(first + x, from->stride, &taps, taps.count);
	return row;
}

static void mix_columns(uint32_t *to, const uint32_t *row, const struct taps *columns,
			int32_t width)
{
	for (const struct taps *taps = columns; taps < columns + width; taps++) {
		const uint32_t *first = row + taps->first;

		*to++ = taps->count == 1   ? *first
			: taps->count == 2 ? mix(first, 1, taps, 2)
					   : mix(first, 1, taps, taps->count);
	}
}

void canvas_scale(const struct canvas *to, struct rect rect, const struct canvas *from,
		  struct scaling scaling)
{
	struct taps columns[SCALE_MAX_SIDE], above = { .first = -1 };
	uint32_t row[SCALE_MAX_SIDE];
	int32_t width = rect_width(rect);

	for (int32_t x = 0; x < width; x++)
		columns[x] = find_taps(rect.x0 + x, from->rect.x0, scaling);
	for (int32_t y = rect.y0; y < rect.y1; y++) {
		struct taps taps = find_taps(y, from->rect.y0, scaling);
		uint32_t *line = canvas_at(to, rect.x0, y);

		if (taps.count == 1 && above.count == 1 && taps.first == above.first)
			memcpy(line, line - to->stride, (size_t)width * 4);
		else
			mix_columns(line, mix_rows(row, from, taps), columns, width);
		above = taps;
	}
}

static inline void reduce(const struct canvas *to, const struct canvas *from, int shift)
{
	struct rect area = from->rect;
	int side = 1 << shift;

	for (int32_t y = area.y0; y < area.y1; y += side) {
		const uint32_t *square = canvas_at(from, area.x0, y);
		uint32_t *line = canvas_at(to, area.x0 >> shift, y >> shift);

		for (int32_t x = 0; x < rect_width(area) >> shift; x++, square += side) {
			uint32_t outer = 0x10001U << (2 * shift - 1),
				 green = 0x100U << (2 * shift - 1);

#pragma GCC unroll 16
			for (int i = 0; i < side * side; i++) {
				uint32_t pixel = square[(size_t)(i >> shift) * from->stride +
							(i & (side - 1))];

				outer += pixel & 0xff00ff;
				green += pixel & 0xff00;
			}
			line[x] = 0xff000000 | (outer >> 2 * shift & 0xff00ff) |
				  (green >> 2 * shift & 0xff00);
		}
	}
}

/* Twice, so that the compiler knows the square's size. */
void canvas_reduce(const struct canvas *to, const struct canvas *from, int shift)
{
	if (shift == 1)
		reduce(to, from, 1);
	else
		reduce(to, from, 2);
}
