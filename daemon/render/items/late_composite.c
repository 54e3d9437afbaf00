#include "render/items/late_composite.h"

#define LEAST_RECTS 64
/* Each change paints the whole view, so it waits for this many frames in a row. */
#define FRAMES_TO_START 4
#define FRAMES_TO_END 60

bool late_composite_update(struct late_composite *late, const struct region *damage,
			   bool may_change)
{
	bool was_on = late->is_on, is_busy = damage->count >= LEAST_RECTS;

	if (is_busy == was_on || !may_change)
		late->streak = 0;
	else if (++late->streak == (was_on ? FRAMES_TO_END : FRAMES_TO_START))
		*late = (struct late_composite){ .is_on = is_busy };
	return late->is_on != was_on;
}
