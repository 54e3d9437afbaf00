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

bool crowd_watch(struct crowd *crowd, const struct scene *scene, const struct surface *ring,
		 bool is_stretching)
{
	bool was_lifted = crowd->is_lifted, is_busy = scene->items->damage.count >= LEAST_RECTS;

	if (!can_lift(scene, ring))
		*crowd = (struct crowd){ 0 };
	else if (is_busy == was_lifted || is_stretching)
		crowd->streak = 0;
	else if (++crowd->streak == (was_lifted ? FRAMES_TO_LAND : FRAMES_TO_LIFT))
		*crowd = (struct crowd){ .is_lifted = is_busy };
	return crowd->is_lifted != was_lifted;
}
