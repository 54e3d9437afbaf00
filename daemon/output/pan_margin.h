/* How much larger than the screen the buffers of a display that pans are. */
#pragma once

#include "base/geometry.h"

/*
 * A quarter more on each axis, so that a steady scroll copies the screen once for each quarter of a
 * screen that it goes. Less where that would pass `limit`, and none where too little is left.
 */
static inline struct size size_with_margin(struct size screen, struct size limit)
{
	const int32_t least = 64;
	int32_t across = MIN(MAX(screen.width / 4, least), limit.width - screen.width);
	int32_t down = MIN(MAX(screen.height / 4, least), limit.height - screen.height);

	return (struct size){ screen.width + (across >= least ? across : 0),
			      screen.height + (down >= least ? down : 0) };
}
