/* The Hilbert curve through a square of 2^bits cells a side, with bits of at most 31. */
#pragma once

#include "base/geometry.h"

static inline uint64_t hilbert_index(struct offset cell, int bits)
{
	uint32_t x = (uint32_t)cell.x, y = (uint32_t)cell.y;
	uint64_t index = 0;

	while (bits-- > 0) {
		uint32_t right = x >> bits & 1, down = y >> bits & 1, old_x = x;

		index = index << 2 | (3 * right ^ down);
		/* In the upper quarters, the curve is mirrored in a diagonal. */
		if (!down) {
			x = y ^ -right;
			y = old_x ^ -right;
		}
	}
	return index;
}

static inline struct offset hilbert_cell(uint64_t index, int bits)
{
	uint32_t x = 0, y = 0;

	for (int bit = 0; bit < bits; bit++, index >>= 2) {
		uint32_t right = index >> 1 & 1, down = (index ^ right) & 1, old_x = x;
		uint32_t mirror = (right << bit) - right;

		if (!down) {
			x = y ^ mirror;
			y = old_x ^ mirror;
		}
		x |= right << bit;
		y |= down << bit;
	}
	return (struct offset){ (int32_t)x, (int32_t)y };
}
