#include "render/items/late_composite.h"

#include "render/items/drawing_cache.h"
#include "scene/items/query.h"

#define BUSY_RECTS 64

/* Items that change sides are painted again, so a change waits for a streak. */
#define FRAMES_TO_START 4
#define FRAMES_TO_END 60
/* After this many, the items at the bottom that have not changed go back into the ring. */
#define FRAMES_TO_REVIEW 4

static struct item_order lower_of(struct item_order a, struct item_order b)
{
	return item_order_is_above(a, b) ? b : a;
}

static struct item_order higher_of(struct item_order a, struct item_order b)
{
	return item_order_is_above(a, b) ? a : b;
}

static void set_lowest(struct items *items, struct paint_context *paint, struct item_order lowest)
{
	if (!paint->drawings->has_overflowed && lowest.generation == items->late_from.generation &&
	    lowest.z == items->late_from.z)
		return;
	items_index(items);

	size_t count = items_search(items, items->view, paint->items);

	/* Lines that the cache has no room for must stay in the ring. */
	for (size_t i = 0; paint->drawings->has_overflowed && i < count; i++) {
		const struct item *item = paint->items[i];

		if (item->traits & ITEM_RASTERIZED &&
		    !item_order_is_above(lowest, item_order_of(item)))
			lowest = i + 1 < count ? item_order_of(paint->items[i + 1])
					       : ABOVE_ALL_ITEMS;
	}
	for (size_t i = 0; i < count; i++) {
		const struct item *item = paint->items[i];

		if (item_is_late(items, item) == item_order_is_above(lowest, item_order_of(item)))
			item->kind->damage(&item->content, items->projection, items->view,
					   &items->floating_damage);
	}

	bool was_on = late_composite_is_on(items);

	items->late_from = lowest;
	/* Decluttered labels are above all else, so they are late whenever anything is. */
	if (items->declutter.is_on && was_on != late_composite_is_on(items))
		region_add(&items->floating_damage, items->view);
}

void late_composite_update(struct late_composite *late, struct items *items,
			   struct paint_context *paint)
{
	/* Even one marker is dear if the lines beneath it must be rasterised again. */
	int busy = paint->drawings->has_overflowed ? 1 : BUSY_RECTS;
	int in_ring = items->floating_damage.count;
	bool is_on = late_composite_is_on(items);

	late->lowest_changed = late->watched++
				       ? lower_of(late->lowest_changed, items->lowest_changed)
				       : items->lowest_changed;
	late->busy_streak = in_ring >= busy ? late->busy_streak + 1 : 0;
	late->quiet_streak =
		is_on && in_ring + items->late_damage.count < busy ? late->quiet_streak + 1 : 0;

	if (late->busy_streak == FRAMES_TO_START)
		set_lowest(items, paint, lower_of(late->lowest_changed, items->late_from));
	else if (late->quiet_streak == FRAMES_TO_END)
		set_lowest(items, paint, ABOVE_ALL_ITEMS);
	else if (late->busy_streak > 0 || (is_on && late->watched < FRAMES_TO_REVIEW))
		return;
	else if (is_on && late->quiet_streak == 0)
		set_lowest(items, paint, higher_of(late->lowest_changed, items->late_from));
	late->busy_streak = late->watched = 0;
}
