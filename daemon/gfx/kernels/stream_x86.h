/* The stream kernel, with x86's non-temporal stores. It follows loops.h, and needs store_past(). */
#pragma once

#include <immintrin.h>

#include "gfx/kernels/loops.h"

#define LINE 64
/* Streaming only helps whole cache lines, so columns of fewer lines than this use the cache. */
#define FEW_LINES 4

KERNEL static void stream(const struct block *block)
{
	struct block rows = *block;

	if (rows.width < FEW_LINES * LINE) {
		copy(block);
		return;
	}
	for (; rows.height > 0;
	     rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch) {
		const uint8_t *next = rows.height > 1 ? rows.from + rows.from_pitch : rows.from;
		int32_t done = (int32_t)(-(uintptr_t)rows.to % LINE);

		copy_any_row(rows.to, rows.from, done);
		for (; done + LINE <= rows.width; done += LINE) {
			__builtin_prefetch(next + done);
#pragma GCC unroll 4
			for (int32_t i = 0; i < LINE; i += VECTOR_BYTES)
				store_past(rows.to + done + i, load(rows.from + done + i));
		}
		copy_any_row(rows.to + done, rows.from + done, rows.width - done);
	}
	_mm_sfence();
}
