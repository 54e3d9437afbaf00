#include "render/valid_region.h"

void valid_region_reset(struct valid_region *valid, struct rect area)
{
	valid->area = area;
	region_clear(&valid->stale);
}

void valid_region_clip(struct valid_region *valid, struct rect view)
{
	valid->area = rect_intersection(valid->area, view);
	region_clip(&valid->stale, view);
}

void valid_region_invalidate(struct valid_region *valid, struct rect rect)
{
	if (rect_contains(rect, valid->area))
		valid_region_reset(valid, (struct rect){ 0 });
	else
		region_add(&valid->stale, rect_intersection(rect, valid->area));
}

void valid_region_invalidate_region(struct valid_region *valid, const struct region *region)
{
	for (int i = 0; i < region->count; i++)
		valid_region_invalidate(valid, region->rects[i]);
}

void valid_region_find_missing(struct valid_region *valid, struct rect view, struct region *missing)
{
	valid_region_clip(valid, view);
	region_tidy(&valid->stale);
	region_clear(missing);
	region_add_region(missing, &valid->stale);
	region_surround(missing, view, valid->area);
}
