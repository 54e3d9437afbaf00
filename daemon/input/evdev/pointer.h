/* Mice and absolute pointers: they move the pointer, which is a finger while the button is down. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/frame.h"

/* To initialise it, set the capabilities and zero the rest. */
struct pointer {
	struct capabilities caps;
	bool pressed;

	/* What the current frame has reported so far. */
	struct screen_delta motion;
	bool placed;
	double notches, fine_notches; /* a high-resolution wheel reports both */
};

/* Call it for each event between two SYN_REPORTs. */
void pointer_event(struct pointer *pointer, const struct input_event *event);
void pointer_frame(struct pointer *pointer, const struct evdev_frame *frame);
