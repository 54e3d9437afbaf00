/* Chooses the size of the buffers for panning, which are larger than the screen. */
#pragma once

#include "base/geometry.h"

/*
 * Adds a quarter on each axis, so that a steady scroll copies the screen once for each quarter
 * screen. The margin shrinks to fit `limit`, and is dropped if too little of it is left.
 */
static inline struct size size_with_margin(struct size screen, struct size limit)
{
	const int32_t least = 64;
	int32_t across = MIN(MAX(screen.width / 4, least), limit.width - screen.width);
	int32_t down = MIN(MAX(screen.height / 4, least), limit.height - screen.height);

	return (struct size){ screen.width + (across >= least ? across : 0),
			      screen.height + (down >= least ? down : 0) };
}
