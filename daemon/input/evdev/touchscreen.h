/* Touchscreens: turns each of the kernel's three protocols into fingers in slots. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/contact_list.h"

/* To initialise it, set the protocol and zero the rest. */
struct touchscreen {
	enum touch_protocol protocol;
	struct contact contacts[CONTACT_SLOTS];
	struct contact_list list; /* for PROTOCOL_ANONYMOUS */
};

/* Call it for each event between two SYN_REPORTs. */
void touchscreen_event(struct touchscreen *screen, const struct input_event *event);
void touchscreen_frame(struct touchscreen *screen, const struct evdev_frame *frame);

/* Call it when events were lost, before the frames that restore the device's state. */
void touchscreen_lose_track(struct touchscreen *screen, const struct evdev_frame *frame);
