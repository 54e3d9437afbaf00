/* The hold that several fingers have on the map. */
#pragma once

#include "input/gesture.h"

/*
 * Each step of a pinch is worked out from where it began, so that neither rounding nor a limit on
 * the way makes the map slip. All zeroes is no hold.
 */
struct pinch {
	struct finger_group first;
	struct map_point held;
	int32_t first_zoom;

	/* How the last step left things. If they are otherwise now, it takes a new hold. */
	struct finger_group last;
	struct camera_pose pose;
};

/* `gain` is the map's movement per movement of the hand. */
void pinch_update(struct pinch *pinch, struct camera *camera, struct finger_group from,
		  struct finger_group to, double gain, usec_t time);
