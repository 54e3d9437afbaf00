/* Touchscreens: turns each of the kernel's three protocols into fingers in slots. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/frame.h"

/* The last of a gesture's slots is left for a mouse in the same device. */
#define CONTACT_SLOTS (GESTURE_SLOTS - 1)
#define MAX_LISTED_CONTACTS 16

struct contact {
	bool down;
	int id; /* a slot whose id changes has a new finger */
	struct axis_point at;
};

/* To initialise it, set the protocol and zero the rest. */
struct touchscreen {
	enum touch_protocol protocol;
	struct contact contacts[CONTACT_SLOTS];

	/* For PROTOCOL_ANONYMOUS: the contacts that the current frame has listed so far. */
	struct contact_list {
		struct axis_point points[MAX_LISTED_CONTACTS], next;
		int count;
		bool has_next;
		bool begun;
	} list;
};

/* Call it for each event between two SYN_REPORTs. */
void touchscreen_event(struct touchscreen *screen, const struct input_event *event);
void touchscreen_frame(struct touchscreen *screen, const struct evdev_frame *frame);

/* Call it when events were lost, before the frames that restore the device's state. */
void touchscreen_lose_track(struct touchscreen *screen, const struct evdev_frame *frame);
