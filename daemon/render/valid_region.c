#include "render/valid_region.h"

void kept_reset(struct kept *kept, struct rect area)
{
	kept->area = area;
	region_clear(&kept->stale);
}

void kept_clip(struct kept *kept, struct rect view)
{
	kept->area = rect_intersection(kept->area, view);
	region_clip(&kept->stale, view);
}

void kept_spoil(struct kept *kept, struct rect rect)
{
	if (rect_contains(rect, kept->area))
		kept_reset(kept, (struct rect){ 0 });
	else
		region_add(&kept->stale, rect_intersection(rect, kept->area));
}

void kept_spoil_region(struct kept *kept, const struct region *region)
{
	for (int i = 0; i < region->count; i++)
		kept_spoil(kept, region->rects[i]);
}

void kept_find_missing(struct kept *kept, struct rect view, struct region *missing)
{
	kept_clip(kept, view);
	region_tidy(&kept->stale);
	region_clear(missing);
	region_add_region(missing, &kept->stale);
	region_surround(missing, view, kept->area);
}
