#include "render/items/late_composite.h"

#define LEAST_RECTS 64
/* Each change paints the whole view, so it waits for this many frames in a row. */
#define FRAMES_TO_LIFT 4
#define FRAMES_TO_LAND 60

/* Drawing over the ring must give the very pixels that painting into it would. */
static bool can_lift(const struct scene *scene, const struct surface *ring)
{
	return ring->format == &pixel_formats[PIXEL_XRGB8888] &&
	       scene->display.rotation == ROTATE_0 && scene->items->standing_count == 0;
}

bool late_composite_update(struct late_composite *late_composite, const struct scene *scene,
			   const struct surface *ring, bool is_stretching)
{
	bool was_lifted = late_composite->is_on,
	     is_busy = scene->items->damage.count >= LEAST_RECTS;

	if (!can_lift(scene, ring))
		*late_composite = (struct late_composite){ 0 };
	else if (is_busy == was_lifted || is_stretching)
		late_composite->streak = 0;
	else if (++late_composite->streak == (was_lifted ? FRAMES_TO_LAND : FRAMES_TO_LIFT))
		*late_composite = (struct late_composite){ .is_on = is_busy };
	return late_composite->is_on != was_lifted;
}
