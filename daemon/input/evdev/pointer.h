/* Mice and absolute pointers: they move the pointer, which is a finger while the button is down. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/frame.h"

/* All zeroes but the abilities is a new one. */
struct pointer {
	struct capabilities caps;
	bool pressed;

	/* What the report under way has said so far. */
	struct screen_delta motion;
	bool placed;
	double notches, fine_notches; /* a fine wheel tells of each turn in both ways */
};

/* Takes each event between reports. */
void pointer_event(struct pointer *pointer, const struct input_event *event);
void pointer_frame(struct pointer *pointer, const struct evdev_frame *frame);
