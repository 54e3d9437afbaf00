/*
 * While many markers move, it is cheaper to keep them out of the ring, and to draw them on the way
 * to the display. For a few it is not: each scroll would draw them again. This chooses the lowest
 * item to be drawn late, so that whatever lies still beneath the crowd stays in the ring.
 */
#pragma once

#include "render/paint_band.h"

/* All zeroes is the start. The counts are of frames. */
struct late_composite {
	int busy_streak;  /* with much damage to the ring */
	int quiet_streak; /* with little damage of either kind */
	int watched;
	struct item_order lowest_changed; /* in those that were watched */
};

/*
 * Call it in each frame, before the items' damage is taken. It adds that of any that change sides.
 */
void late_composite_update(struct late_composite *late, struct items *items,
			   struct paint_context *paint);

static inline bool late_composite_is_on(const struct items *items)
{
	return item_order_is_above(ABOVE_ALL_ITEMS, items->late_from);
}
