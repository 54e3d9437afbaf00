/* Pans and zooms the camera to follow a pinch. */
#pragma once

#include "input/gesture.h"

/*
 * Each step of a pinch is computed from its start, so that neither rounding nor a limit on the way
 * makes the map slip. All zeroes means that no pinch has started.
 */
struct pinch {
	struct finger_group first;
	struct map_point held;
	double first_zoom;

	/* The state after the last step. If it has changed since, the pinch starts again. */
	struct finger_group last;
	struct camera_pose pose;
};

/* `gain` is how far the map moves for each pixel that the fingers move. */
void pinch_update(struct pinch *pinch, struct camera *camera, struct finger_group from,
		  struct finger_group to, double gain, usec_t time);
