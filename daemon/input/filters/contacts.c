#include "input/filters/contacts.h"

#include <assert.h>

#define LONGEST_STILL (5 * USEC_PER_SEC)
/* A share of the axis. Resistive panels report a little beyond their ranges along the edges. */
#define RANGE_MARGIN 0.1
/* If a panel's axes are swapped but their ranges are not, one goes far beyond its range. */
#define CALIBRATING_RANGE_MARGIN 3
/* A dormant contact that is suddenly further away than this did not slide there. */
#define JUMP_SLOPS 4

static bool is_in_range(struct touch touch, struct contact_limits limits)
{
	double margin = limits.calibrating ? CALIBRATING_RANGE_MARGIN : RANGE_MARGIN;

	return touch.hits_display || unit_is_within(touch.raw, margin);
}

/* Passes on a touch where the contact last was. */
static void repeat(const struct filtered_contact *contact, enum touch_phase phase, usec_t time,
		   bool inferred, struct touch_sink sink)
{
	struct touch touch = contact->last;

	touch.phase = phase;
	touch.time = time;
	touch.inferred = inferred;
	sink.touch(sink.data, touch);
}

static void cancel_still(struct contact_filter *filter, usec_t time, uint64_t may_rest,
			 struct touch_sink sink)
{
	for (int slot = 0; slot < TOUCH_SLOTS; slot++) {
		struct filtered_contact *contact = &filter->contacts[slot];

		if (contact->state == CONTACT_ACTIVE && !(may_rest >> slot & 1) &&
		    time >= contact->still_since + LONGEST_STILL) {
			contact->state = CONTACT_DORMANT;
			repeat(contact, TOUCH_CANCEL, time, false, sink);
		}
	}
}

static void start(struct filtered_contact *contact, struct touch touch)
{
	*contact = (struct filtered_contact){ CONTACT_ACTIVE, touch, touch.point, touch.time };
}

/* A finger that only rested lands again where it was, so that the map stays under it. */
static void revive(struct filtered_contact *contact, struct touch touch, double slop,
		   struct touch_sink sink)
{
	if (screen_distance(touch.point, contact->last.point) > JUMP_SLOPS * slop)
		contact->last = touch;
	repeat(contact, TOUCH_DOWN, touch.time, true, sink);
}

static void move(struct filtered_contact *contact, struct touch touch, double slop,
		 struct touch_sink sink)
{
	if (screen_distance(touch.point, contact->still_at) > slop) {
		if (contact->state == CONTACT_DORMANT)
			revive(contact, touch, slop, sink);
		start(contact, touch);
	}
	if (contact->state == CONTACT_ACTIVE) {
		contact->last = touch;
		sink.touch(sink.data, touch);
	}
}

static void end(struct filtered_contact *contact, enum touch_phase phase, struct touch touch,
		struct touch_sink sink)
{
	if (contact->state == CONTACT_ACTIVE)
		repeat(contact, phase, touch.time, touch.inferred, sink);
	contact->state = CONTACT_IGNORED;
}

void contact_filter_feed(struct contact_filter *filter, struct touch touch,
			 struct contact_limits limits, struct touch_sink sink)
{
	assert(touch.slot >= 0 && touch.slot < TOUCH_SLOTS);
	struct filtered_contact *contact = &filter->contacts[touch.slot];
	bool in_range = is_in_range(touch, limits);

	cancel_still(filter, touch.time, limits.may_rest, sink);
	if (touch.unwanted || touch.phase == TOUCH_CANCEL ||
	    (touch.phase == TOUCH_DOWN && !in_range)) {
		end(contact, TOUCH_CANCEL, touch, sink);
	} else if (touch.phase == TOUCH_DOWN) {
		start(contact, touch);
		sink.touch(sink.data, touch);
	} else if (touch.phase == TOUCH_UP) {
		if (in_range)
			contact->last = touch;
		end(contact, TOUCH_UP, touch, sink);
	} else if (in_range && contact->state != CONTACT_IGNORED) {
		move(contact, touch, limits.slop, sink);
	}
}
