#include "base/region.h"

_Static_assert(MERGE_TILES <= REGION_CAPACITY * 2 / 3,
	       "tidying a full region makes room for many more");

int rect_subtract(struct rect rect, struct rect hole, struct rect rest[4])
{
	struct rect cut = rect_intersection(rect, hole);
	int count = 0;

	if (rect_is_empty(cut)) {
		rest[0] = rect;
		return !rect_is_empty(rect);
	}

	/* The parts above and below get the full width, because rows are quick to write. */
	const struct rect sides[] = {
		{ rect.x0, rect.y0, rect.x1, cut.y0 },
		{ rect.x0, cut.y0, cut.x0, cut.y1 },
		{ cut.x1, cut.y0, rect.x1, cut.y1 },
		{ rect.x0, cut.y1, rect.x1, rect.y1 },
	};

	for (size_t i = 0; i < LENGTH(sides); i++) {
		if (!rect_is_empty(sides[i]))
			rest[count++] = sides[i];
	}
	return count;
}

static void remove_rect(struct region *region, int index)
{
	region->rects[index] = region->rects[--region->count];
}

/* Cuts the hole out of the rectangles from `first` on. False if the pieces do not fit. */
static bool cut_from(struct region *region, int first, struct rect hole)
{
	for (int i = region->count - 1; i >= first; i--) {
		if (!rect_overlaps(region->rects[i], hole))
			continue;
		if (region->count + 3 > 2 * REGION_FEW)
			return false;

		struct rect rect = region->rects[i];

		remove_rect(region, i);
		region->count += rect_subtract(rect, hole, &region->rects[region->count]);
	}
	return true;
}

/* Adds the new parts of the rectangle. If they are too many, adds none and returns false. */
static bool add_exactly(struct region *region, struct rect rect)
{
	for (int i = region->count - 1; i >= 0; i--) {
		if (rect_contains(rect, region->rects[i]))
			remove_rect(region, i);
	}

	int old_count = region->count;

	region->rects[region->count++] = rect;
	for (int i = 0; i < old_count; i++) {
		if (rect_overlaps(region->rects[i], rect) &&
		    !cut_from(region, old_count, region->rects[i])) {
			region->count = old_count;
			return false;
		}
	}
	return true;
}

static void gather(struct region *region)
{
	region->count = merge_rects(region->rects, region->count);
	region->is_loose = false;
}

void region_add(struct region *region, struct rect rect)
{
	if (rect_is_empty(rect) || (region->count < REGION_FEW && add_exactly(region, rect)))
		return;
	if (region->count == REGION_CAPACITY)
		gather(region);
	region->rects[region->count++] = rect;
	region->is_loose = true;
}

void region_add_region(struct region *region, const struct region *other)
{
	if (region->count == 0) {
		for (int i = 0; i < other->count; i++)
			region->rects[i] = other->rects[i];
		region->count = other->count;
		region->is_loose = other->is_loose;
		return;
	}
	for (int i = 0; i < other->count; i++)
		region_add(region, other->rects[i]);
}

void region_surround(struct region *region, struct rect rect, struct rect hole)
{
	if (region->count + 4 > REGION_CAPACITY)
		gather(region);
	region->count += rect_subtract(rect, hole, &region->rects[region->count]);
}

void region_tidy(struct region *region)
{
	if (region->is_loose)
		gather(region);
}

void region_clip(struct region *region, struct rect clip)
{
	for (int i = region->count - 1; i >= 0; i--) {
		region->rects[i] = rect_intersection(region->rects[i], clip);
		if (rect_is_empty(region->rects[i]))
			remove_rect(region, i);
	}
}

void region_move(struct region *region, int32_t dx, int32_t dy)
{
	for (int i = 0; i < region->count; i++)
		region->rects[i] = rect_moved(region->rects[i], dx, dy);
}

uint64_t region_area(const struct region *region)
{
	uint64_t area = 0;

	for (int i = 0; i < region->count; i++)
		area += rect_area(region->rects[i]);
	return area;
}
