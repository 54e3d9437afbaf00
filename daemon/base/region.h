/*
 * A set of pixels, as rectangles. Its capacity is fixed, so that a frame allocates nothing.
 *
 * While the rectangles are few, they are exact and do not overlap. Further ones are only appended,
 * in constant time, and may overlap until region_tidy(). Tidying can add pixels, all within the
 * region's hull, but never loses any.
 */
#pragma once

#include "base/geometry.h"

#define REGION_FEW 32
#define REGION_CAPACITY 4096

/* All zeroes is empty. */
struct region {
	int count;
	bool is_loose; /* its rectangles may overlap */
	struct rect rects[REGION_CAPACITY];
};

/* What is left of `rect` without `hole`, as up to four rectangles. Returns their number. */
int rect_subtract(struct rect rect, struct rect hole, struct rect rest[4]);

static inline void region_clear(struct region *region)
{
	region->count = 0;
	region->is_loose = false;
}

void region_add(struct region *region, struct rect rect);
void region_add_region(struct region *region, const struct region *other);

/* Adds what is in `rect` but not in `hole`, to a region that is tidy and lies within `hole`. */
void region_surround(struct region *region, struct rect rect, struct rect hole);

/* Removes all overlap, in linear time. Call it before the rectangles are painted. */
void region_tidy(struct region *region);

void region_clip(struct region *region, struct rect clip);
void region_move(struct region *region, int32_t dx, int32_t dy);

/* The region must not be loose. */
uint64_t region_area(const struct region *region);

/* Enough for tiles of 32x32 on 1920x1080. A larger area gets larger tiles. */
#define MERGE_TILES 2304

/*
 * Replaces the rectangles, none of them empty, by ones that cover them, stay within their hull and
 * do not overlap. Returns their number. `rects` has room for MERGE_TILES.
 */
int merge_rects(struct rect *rects, int count);
