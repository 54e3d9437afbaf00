/*
 * Telling when many markers are on the move. It is then cheaper to keep the bare map in the ring,
 * and to draw all that floats on the way to the display, than to paint the tiles under each marker
 * again. For a few markers, or still ones, it is not: each scroll would draw them again.
 */
#pragma once

#include "base/region.h"

/* All zeroes is off. */
struct late_composite {
	bool is_on; /* what floats is not in the ring */
	int streak; /* of frames for which the other way would have been better */
};

/* Once a frame, with the damage of what floats. Returns whether `is_on` has changed. */
bool late_composite_update(struct late_composite *late, const struct region *damage,
			   bool may_change);
