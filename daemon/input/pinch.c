#include "input/pinch.h"

static bool is_unchanged(const struct pinch *pinch, const struct camera *camera,
			 struct finger_group now)
{
	return now.middle.x == pinch->last.middle.x && now.middle.y == pinch->last.middle.y &&
	       now.spread == pinch->last.spread && !camera_poses_differ(camera->pose, pinch->pose);
}

void pinch_update(struct pinch *pinch, struct camera *camera, struct finger_group from,
		  struct finger_group to, double gain, usec_t time)
{
	if (!is_unchanged(pinch, camera, from))
		*pinch = (struct pinch){ .first = from,
					 .held = camera_to_map(camera, from.middle),
					 .first_zoom = camera->pose.zoom };

	struct screen_point start = pinch->first.middle;
	struct screen_point at = { start.x + (to.middle.x - start.x) * gain,
				   start.y + (to.middle.y - start.y) * gain };
	double factor = pinch->first_zoom * to.spread / pinch->first.spread;

	camera_pinch(camera, factor, pinch->held, at, time);
	pinch->last = to;
	pinch->pose = camera->pose;
}
