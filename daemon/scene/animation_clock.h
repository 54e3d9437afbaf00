/* The time of a map's animated tiles, and which of those in view change when. */
#pragma once

#include "base/clock.h"
#include "base/region.h"
#include "map/map.h"

struct animation_clock {
	usec_t start;	     /* USEC_NEVER while it stands at 0 */
	uint64_t time;	     /* in milliseconds since the start */
	uint64_t next;	     /* when a tile in `watched` next changes */
	struct rect watched; /* the map pixels that were searched for animated tiles */
	struct rect found;   /* round those of them that hold any */
};

/* Goes back to 0, and runs from `start`. */
void animation_clock_reset(struct animation_clock *clock, usec_t start);

/* For when other tiles may have come into the view, though it has not moved. */
void animation_clock_search_again(struct animation_clock *clock);

/* Adds to `damage` the tiles in the view that look different at that time. */
void animation_clock_advance(struct animation_clock *clock, const struct map *map, struct rect view,
			     usec_t time, struct region *damage);

/* When it will show that time, or USEC_NEVER. */
usec_t animation_clock_when(const struct animation_clock *clock, uint64_t time);
