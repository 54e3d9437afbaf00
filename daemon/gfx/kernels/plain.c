/* The kernels in plain C, for processors without vectors. The others are tested against these. */
#include <string.h>

#include "gfx/kernels/kernels.h"

static uint32_t *row_to(const struct block *block, int32_t y)
{
	return (uint32_t *)(block->to + (size_t)y * block->to_pitch);
}

static const uint32_t *row_from(const struct block *block, int32_t y)
{
	return (const uint32_t *)(block->from + (size_t)y * block->from_pitch);
}

static void fill(const struct block *block, uint32_t color)
{
	for (int32_t y = 0; y < block->height; y++) {
		uint32_t *to = row_to(block, y);

		for (int32_t x = 0; x < block->width; x++)
			to[x] = color;
	}
}

static void blend_row(uint32_t *to, const uint32_t *from, int32_t count, uint8_t alpha)
{
	for (int32_t i = 0; i < count; i++)
		to[i] = pixel_over(alpha == 255 ? from[i] : pixel_scale(from[i], alpha), to[i]);
}

static void blend(const struct block *block, uint8_t alpha)
{
	for (int32_t y = 0; y < block->height; y++)
		blend_row(row_to(block, y), row_from(block, y), block->width, alpha);
}

static void draw(const struct block *block, const struct sprite *sprite, int32_t left, int32_t top,
		 uint8_t alpha)
{
	for (int32_t y = 0; y < block->height; y++) {
		for (uint32_t i = sprite->row_runs[top + y]; i < sprite->row_runs[top + y + 1];
		     i++) {
			struct run run = sprite->runs[i];
			int32_t x = MAX(run.start - left, 0);
			int32_t count = MIN(run.end - left, block->width) - x;

			if (count > 0 && run.opaque && alpha == 255)
				memcpy(row_to(block, y) + x, row_from(block, y) + x,
				       (size_t)count * 4);
			else if (count > 0)
				blend_row(row_to(block, y) + x, row_from(block, y) + x, count,
					  alpha);
		}
	}
}

static void pack_rgb565(const struct block *block)
{
	for (int32_t y = 0; y < block->height; y++) {
		uint16_t *to = (uint16_t *)(block->to + (size_t)y * block->to_pitch);
		const uint32_t *from = row_from(block, y);

		for (int32_t x = 0; x < block->width; x++)
			to[x] = pixel_to_rgb565(from[x]);
	}
}

static void copy(const struct block *block)
{
	for (size_t y = 0; y < (size_t)block->height; y++)
		memcpy(block->to + y * block->to_pitch, block->from + y * block->from_pitch,
		       (size_t)block->width);
}

const struct kernels kernels_plain = {
	"plain C", NULL, fill, blend, draw, pack_rgb565, copy, copy
};
