/* Rotary encoders, which zoom, and joysticks and pads, which scroll and steer. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/frame.h"

/* To initialise it, set the capabilities and zero the rest. */
struct controller {
	struct capabilities caps;
	double steps; /* of the encoder, in the current frame */
	/*
	 * From -1 to 1. An axis counts as centred until it reports, because the kernel's value for
	 * it starts at 0, which may be one end of its range.
	 */
	struct screen_delta stick, hat;
};

/* Call it for each event between two SYN_REPORTs. */
void controller_event(struct controller *controller, const struct libevdev *evdev,
		      const struct input_event *event);
void controller_frame(struct controller *controller, const struct evdev_frame *frame);
