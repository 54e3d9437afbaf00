/*
 * A set of pixels, as rectangles that do not overlap. Its room is fixed, so that a frame allocates
 * nothing; a region that outgrows it becomes its own hull, which is slower to paint but never
 * wrong.
 */
#pragma once

#include "base/geometry.h"

#define REGION_CAPACITY 1024

/* All zeroes is empty. */
struct region {
	int count;
	struct rect rects[REGION_CAPACITY];
};

/* What is left of `rect` without `hole`, as up to four rectangles. Returns their number. */
int rect_subtract(struct rect rect, struct rect hole, struct rect rest[4]);

static inline void region_clear(struct region *region)
{
	region->count = 0;
}

void region_add(struct region *region, struct rect rect);
void region_add_region(struct region *region, const struct region *other);

/* Adds what is in `rect` but not in `hole`. */
void region_add_difference(struct region *region, struct rect rect, struct rect hole);

void region_clip(struct region *region, struct rect clip);
void region_move(struct region *region, int32_t dx, int32_t dy);
uint64_t region_area(const struct region *region);
