#include "input/pinch.h"

static bool still_holds(const struct grip *grip, const struct camera *camera, struct hand hand)
{
	return hand.middle.x == grip->last.middle.x && hand.middle.y == grip->last.middle.y &&
	       hand.spread == grip->last.spread && !camera_poses_differ(camera->pose, grip->pose);
}

void grip_pinch(struct grip *grip, struct camera *camera, struct hand from, struct hand to,
		double gain, usec_t time)
{
	if (!still_holds(grip, camera, from))
		*grip = (struct grip){ .first = from,
				       .held = camera_to_map(camera, from.middle),
				       .first_zoom = camera->pose.zoom };

	struct screen_point start = grip->first.middle;
	struct screen_point at = { start.x + (to.middle.x - start.x) * gain,
				   start.y + (to.middle.y - start.y) * gain };
	double factor = zoom_factor(grip->first_zoom) * to.spread / grip->first.spread;

	camera_pinch(camera, zoom_from_factor(factor), grip->held, at, time);
	grip->last = to;
	grip->pose = camera->pose;
}
