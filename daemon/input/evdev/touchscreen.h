/* Touch panels: each of the kernel's three protocols, turned into fingers in slots. */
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

/* All zeroes but the protocol is a new one. */
struct touchscreen {
	enum touch_protocol protocol;
	struct contact contacts[CONTACT_SLOTS];

	/* PROTOCOL_ANONYMOUS: what the report under way has listed so far. */
	struct contact_list {
		struct axis_point points[MAX_LISTED_CONTACTS], next;
		int count;
		bool has_next;
		bool begun;
	} list;
};

/* Takes each event between reports. */
void touchscreen_event(struct touchscreen *screen, const struct input_event *event);
void touchscreen_frame(struct touchscreen *screen, const struct evdev_frame *frame);

/* Call it when events were lost, before the reports that make up for them. */
void touchscreen_lose_track(struct touchscreen *screen, const struct evdev_frame *frame);
