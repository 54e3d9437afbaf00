/* Touch panels: each of the kernel's three protocols, turned into fingers in slots. */
#pragma once

#include "input/evdev/capabilities.h"
#include "input/evdev/frame.h"

/* The last of a gesture's slots is left for a mouse in the same device. */
#define PANEL_SLOT_COUNT (GESTURE_SLOTS - 1)
#define PANEL_MAX_LISTED 16

struct contact {
	bool down;
	int id; /* a slot whose id changes has a new finger */
	struct axis_point at;
};

/* All zeroes but the protocol is a new one. */
struct touchscreen {
	enum panel_protocol protocol;
	struct contact contacts[PANEL_SLOT_COUNT];

	/* PANEL_ANONYMOUS: what the report under way has listed so far. */
	struct contact_list {
		struct axis_point points[PANEL_MAX_LISTED], next;
		int count;
		bool has_next;
		bool begun;
	} list;
};

/* Takes each event between reports. */
void touchscreen_event(struct touchscreen *panel, const struct input_event *event);
void touchscreen_report(struct touchscreen *panel, const struct report *report);

/* Call it when events were lost, before the reports that make up for them. */
void touchscreen_lose_track(struct touchscreen *panel, const struct report *report);
