#include "base/region.h"

int rect_subtract(struct rect rect, struct rect hole, struct rect rest[4])
{
	struct rect cut = rect_intersection(rect, hole);
	int count = 0;

	if (rect_is_empty(cut)) {
		rest[0] = rect;
		return !rect_is_empty(rect);
	}

	/* Whole rows above and below, since rows are what is quick to write. */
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

static void collapse(struct region *region, struct rect rect)
{
	for (int i = 0; i < region->count; i++)
		rect = rect_hull(rect, region->rects[i]);
	region->rects[0] = rect;
	region->count = 1;
}

static void remove_rect(struct region *region, int index)
{
	region->rects[index] = region->rects[--region->count];
}

/* Cuts the hole out of the rectangles from `first` on. False if the pieces have no room. */
static bool cut_from(struct region *region, int first, struct rect hole)
{
	for (int i = region->count - 1; i >= first; i--) {
		if (!rect_overlaps(region->rects[i], hole))
			continue;
		if (region->count + 3 > REGION_CAPACITY)
			return false;

		struct rect rect = region->rects[i];

		remove_rect(region, i);
		region->count += rect_subtract(rect, hole, &region->rects[region->count]);
	}
	return true;
}

void region_add(struct region *region, struct rect rect)
{
	if (rect_is_empty(rect))
		return;
	for (int i = region->count - 1; i >= 0; i--) {
		if (rect_contains(rect, region->rects[i]))
			remove_rect(region, i);
	}

	int old_count = region->count;
	bool fits = old_count < REGION_CAPACITY;

	if (fits)
		region->rects[region->count++] = rect;
	for (int i = 0; fits && i < old_count; i++) {
		if (rect_overlaps(region->rects[i], rect))
			fits = cut_from(region, old_count, region->rects[i]);
	}
	if (!fits)
		collapse(region, rect);
}

void region_add_region(struct region *region, const struct region *other)
{
	if (region->count == 0) {
		for (int i = 0; i < other->count; i++)
			region->rects[i] = other->rects[i];
		region->count = other->count;
		return;
	}
	for (int i = 0; i < other->count; i++)
		region_add(region, other->rects[i]);
}

void region_add_difference(struct region *region, struct rect rect, struct rect hole)
{
	struct rect rest[4];
	int count = rect_subtract(rect, hole, rest);

	for (int i = 0; i < count; i++)
		region_add(region, rest[i]);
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
