/* Which world pixels a store of them, the ring or a display buffer, holds up to date. */
#pragma once

#include "base/region.h"

/* All zeroes holds nothing. */
struct kept {
	struct rect area;
	struct region stale; /* within the area */
};

/* Holds all of that area, and nothing else. */
void kept_reset(struct kept *kept, struct rect area);

/* Forgets what is outside the view, since nothing there is kept current. */
void kept_clip(struct kept *kept, struct rect view);

void kept_spoil(struct kept *kept, struct rect rect);
void kept_spoil_region(struct kept *kept, const struct region *region);

/* Sets `missing` to the part of the view that it does not hold, with no overlaps. */
void kept_find_missing(struct kept *kept, struct rect view, struct region *missing);
