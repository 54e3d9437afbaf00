/* Which world pixels a store of them, the ring or a display buffer, holds up to date. */
#pragma once

#include "base/region.h"

/* All zeroes holds nothing. */
struct valid_region {
	struct rect area;
	struct region stale; /* within the area */
};

/* Holds all of that area, and nothing else. */
void valid_region_reset(struct valid_region *valid, struct rect area);

/* Forgets what is outside the view, since nothing there is kept current. */
void valid_region_clip(struct valid_region *valid, struct rect view);

void valid_region_invalidate(struct valid_region *valid, struct rect rect);
void valid_region_invalidate_region(struct valid_region *valid, const struct region *region);

/* Sets `missing` to the part of the view that it does not hold, with no overlaps. */
void valid_region_find_missing(struct valid_region *valid, struct rect view,
			       struct region *missing);
