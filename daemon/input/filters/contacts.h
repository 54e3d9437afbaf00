/*
 * Keeps palms, dirt and glitches of one device from the gestures. It has no clock: a contact that
 * has been still for too long is cancelled when the next touch comes, since only then it matters.
 */
#pragma once

#include "input/touch.h"

/* All zeroes has no contacts. */
struct contact_filter {
	struct filtered_contact {
		enum {
			CONTACT_IGNORED, /* until the slot's next landing */
			CONTACT_ACTIVE,
			CONTACT_DORMANT, /* cancelled for being still; it comes back if it moves */
		} state;
		struct touch last; /* the last that was passed on */
		struct screen_point still_at;
		usec_t still_since;
	} contacts[TOUCH_SLOTS];
};

struct touch_sink {
	void (*touch)(void *data, struct touch touch);
	void *data;
};

struct contact_limits {
	double slop;	   /* a contact is still while it stays within this many screen pixels */
	bool calibrating;  /* the panel's axes may have been given the wrong ranges */
	uint64_t may_rest; /* a bit for each slot whose finger is on a control */
};

/* Gives the sink whatever follows from this touch, at once. */
void contact_filter_feed(struct contact_filter *filter, struct touch touch,
			 struct contact_limits limits, struct touch_sink sink);
