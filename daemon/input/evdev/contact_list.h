/* The kernel's type A protocol: each frame lists every contact, in any order and without slots. */
#pragma once

#include "input/evdev/frame.h"

/* The last of a gesture's slots is left for a mouse in the same device. */
#define CONTACT_SLOTS (TOUCH_SLOTS - 1)
#define MAX_LISTED_CONTACTS 16

struct contact {
	bool down;
	int id; /* a slot whose id changes has a new finger */
	struct axis_point at;
	bool is_palm;
};

/* All zeroes is an empty list. */
struct contact_list {
	/* What the current frame has listed so far, and the contact that it is describing. */
	struct listed_contact {
		struct axis_point at;
		bool is_palm;
		bool has_no_size;
	} listed[MAX_LISTED_CONTACTS], next;
	int count;
	bool has_next;
	bool begun;
	/* Some panels give every contact a size of 0. On the others, that is a lift. */
	bool reports_sizes;
};

/* Call it for each event between two SYN_REPORTs. */
void contact_list_event(struct contact_list *list, const struct input_event *event);

/*
 * Ends the frame. Fills `contacts`, which is all zeroes, keeping each finger in the slot that it
 * had `before`. Returns false, and fills in nothing, if the frame did not speak of contacts.
 */
bool contact_list_finish(struct contact_list *list, const struct contact *before,
			 struct contact *contacts);

/* Forgets the current frame. */
void contact_list_clear(struct contact_list *list);
