/*
 * The kernels, written once over a vector of LANES pixels. An instruction set defines these, and
 * then includes this file:
 *
 *   KERNEL, INLINE        what makes a function use the instruction set, and an inline one
 *   vector, LANES
 *   load, store, splat    at any alignment
 *   both(a, b)            bitwise and
 *   scale(pixels, alpha)  pixel_scale() of each
 *   over(above, below)    pixel_over() of each
 *   pack(first, second)   pixel_to_rgb565() of each pixel of two vectors
 */
#pragma once

#include <string.h>

#include "gfx/kernels/kernels.h"

#define VECTOR_BYTES ((int32_t)sizeof(vector))
/* Up to this width, blending every pixel is quicker than looking at the runs. */
#define NARROW (2 * LANES)
/* Each row of a narrow column is a new cache line. Lines are prefetched this many rows ahead. */
#define AHEAD 12

/* Ones in the first `count` lanes. */
INLINE vector first_lanes(int32_t count)
{
	static const int32_t ramp[2 * IMAGE_SLACK] = { -1, -1, -1, -1, -1, -1, -1, -1 };

	return load(&ramp[IMAGE_SLACK - count]);
}

INLINE void blend_vector(uint32_t *to, vector above, uint8_t alpha)
{
	store(to, over(alpha == 255 ? above : scale(above, alpha), load(to)));
}

/* Pixels past the row's end are blended as transparent. */
INLINE void blend_row(uint32_t *to, const uint32_t *from, int32_t count, uint8_t alpha)
{
	for (; count > LANES; count -= LANES, to += LANES, from += LANES)
		blend_vector(to, load(from), alpha);
	blend_vector(to, both(load(from), first_lanes(count)), alpha);
}

/* The row is at least one vector long. The last vector overlaps the one before. */
INLINE void copy_row(uint8_t *to, const uint8_t *from, int32_t size)
{
	for (int32_t i = 0; i < size - VECTOR_BYTES; i += VECTOR_BYTES)
		store(to + i, load(from + i));
	store(to + size - VECTOR_BYTES, load(from + size - VECTOR_BYTES));
}

/* An even number of bytes, fewer than a vector's. */
INLINE void copy_short_row(uint8_t *to, const uint8_t *from, int32_t size)
{
	if (size >= 16) {
		memcpy(to, from, 16);
		memcpy(to + size - 16, from + size - 16, 16);
	} else if (size >= 8) {
		memcpy(to, from, 8);
		memcpy(to + size - 8, from + size - 8, 8);
	} else if (size >= 4) {
		memcpy(to, from, 4);
		memcpy(to + size - 4, from + size - 4, 4);
	} else if (size > 0) {
		memcpy(to, from, 2);
	}
}

INLINE void copy_any_row(uint8_t *to, const uint8_t *from, int32_t size)
{
	if (size >= VECTOR_BYTES)
		copy_row(to, from, size);
	else
		copy_short_row(to, from, size);
}

KERNEL static void copy(const struct block *block)
{
	struct block rows = *block;

	for (; rows.height > 0;
	     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch) {
		if (rows.height > AHEAD)
			__builtin_prefetch(rows.to + AHEAD * rows.to_pitch, 1);
		copy_any_row(rows.to, rows.from, rows.width);
	}
}

KERNEL static void fill(const struct block *block, uint32_t color)
{
	struct block rows = *block;
	vector colors = splat(color);

	for (; rows.height > 0; rows.height--, rows.to += rows.to_pitch) {
		uint32_t *to = (uint32_t *)rows.to;
		int32_t x = 0;

		for (; x + LANES <= rows.width; x += LANES)
			store(to + x, colors);
		for (; x < rows.width; x++)
			to[x] = color;
	}
}

INLINE void blend_rows(struct block rows, uint8_t alpha)
{
	for (; rows.height > 0;
	     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch)
		blend_row((uint32_t *)rows.to, (const uint32_t *)rows.from, rows.width, alpha);
}

/* The loop is written twice, so that the compiler removes the scaling from the usual case. */
KERNEL static void blend(const struct block *block, uint8_t alpha)
{
	if (alpha == 255)
		blend_rows(*block, 255);
	else
		blend_rows(*block, alpha);
}

INLINE void draw_runs(struct block rows, const struct sprite *sprite, int32_t left, int32_t top,
		      uint8_t alpha)
{
	const uint32_t *row_runs = &sprite->row_runs[top];
	const struct run *runs = sprite->runs, *run = &runs[*row_runs];

	for (; rows.height > 0;
	     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch) {
		for (const struct run *end = &runs[*++row_runs]; run < end; run++) {
			int32_t x = MAX(run->start - left, 0);
			int32_t count = MIN(run->end - left, rows.width) - x;

			if (run->opaque && alpha == 255 && count >= LANES)
				copy_row(rows.to + 4 * x, rows.from + 4 * x, 4 * count);
			else if (count > 0)
				blend_row((uint32_t *)rows.to + x, (const uint32_t *)rows.from + x,
					  count, alpha);
		}
	}
}

INLINE bool row_misses(const struct sprite *sprite, int32_t y, int32_t left, int32_t width)
{
	uint32_t first = sprite->row_runs[y], end = sprite->row_runs[y + 1];

	return first == end || sprite->runs[first].start >= left + width ||
	       sprite->runs[end - 1].end <= left;
}

/* Skips empty rows. Half of a column through a diamond is empty, and a row costs a cache line. */
INLINE void trim_rows(struct block *rows, const struct sprite *sprite, int32_t left, int32_t top)
{
	for (; rows->height > 0 && row_misses(sprite, top, left, rows->width);
	     top++, rows->height--) {
		rows->to += rows->to_pitch;
		rows->from += rows->from_pitch;
	}
	while (rows->height > 0 && row_misses(sprite, top + rows->height - 1, left, rows->width))
		rows->height--;
}

KERNEL static void draw(const struct block *block, const struct sprite *sprite, int32_t left,
			int32_t top, uint8_t alpha)
{
	struct block rows = *block;

	if (sprite->opaque && alpha == 255 && rows.width >= LANES) {
		for (; rows.height > 0;
		     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch)
			copy_row(rows.to, rows.from, 4 * rows.width);
	} else if (rows.width <= NARROW) {
		trim_rows(&rows, sprite, left, top);
		blend(&rows, alpha);
	} else if (alpha == 255) {
		draw_runs(rows, sprite, left, top, 255);
	} else {
		draw_runs(rows, sprite, left, top, alpha);
	}
}

KERNEL static void pack_rgb565(const struct block *block)
{
	struct block rows = *block;

	for (; rows.height > 0;
	     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch) {
		const uint32_t *from = (const uint32_t *)rows.from;
		int32_t x = 0;

		if (rows.height > AHEAD)
			__builtin_prefetch(rows.to + AHEAD * rows.to_pitch, 1);
		for (; x + 2 * LANES <= rows.width; x += 2 * LANES)
			store(rows.to + 2 * x, pack(load(from + x), load(from + x + LANES)));
		for (; x < rows.width; x += LANES) {
			vector packed = pack(load(from + x), splat(0));

			copy_short_row(rows.to + 2 * x, (const uint8_t *)&packed,
				       2 * MIN(rows.width - x, LANES));
		}
	}
}
