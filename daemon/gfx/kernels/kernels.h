/*
 * The loops that touch every pixel, once for each instruction set. All give the same bits.
 *
 * So that a row's end takes no loop of its own, drawing may read up to IMAGE_SLACK pixels past it,
 * and write them back as they were. Images and bands have that much to spare.
 */
#pragma once

#include "gfx/sprite.h"

/* Rows of the same length, in two places. A pitch is in bytes. */
struct block {
	uint8_t *to;
	const uint8_t *from;
	size_t to_pitch, from_pitch;
	int32_t width, height; /* in pixels; for copy and stream, the width is in bytes */
};

struct kernels {
	const char *name;
	bool (*usable)(void); /* on this processor; NULL if on all */

	void (*fill)(const struct block *block, uint32_t color);
	void (*blend)(const struct block *block, uint8_t alpha);
	/* Blends the sprite's trimmed part from (x, y) on, using its runs. */
	void (*draw)(const struct block *block, const struct sprite *sprite, int32_t x, int32_t y,
		     uint8_t alpha);

	/* These write nothing outside the block, and never read where they write. */
	void (*pack_rgb565)(const struct block *block);
	void (*copy)(const struct block *block);
	/*
	 * A copy that only the display will read, so it may go past the cache: the cache then keeps
	 * the ring, and no line is fetched only to be overwritten.
	 */
	void (*stream)(const struct block *block);
};

/* Those that were built for this kind of processor, the plain C last. Ends with NULL. */
extern const struct kernels *const all_kernels[];
extern const struct kernels kernels_plain, kernels_sse2, kernels_avx2, kernels_neon;

/* This is in a file that is compiled without NEON, because the first Raspberry Pi has none. */
bool kernels_have_neon(void);

const struct kernels *kernels_best(void);
