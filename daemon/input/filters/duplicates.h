/*
 * Finds the touches that two nodes of one device both report, such as a panel and the pointer that
 * it also claims to be. They are matched by place and time. Closing one node would not do, since
 * on some panels only the other one ever reports.
 */
#pragma once

#include "input/touch.h"

#define REMEMBERED_CONTACTS 64

struct touch_node {
	void *owner;
	uint64_t product; /* the bus, vendor and product, which a device's nodes share */
};

/* All zeroes remembers nothing. Lifted contacts are kept too: a node may be read late. */
struct duplicate_filter {
	struct remembered_contact {
		struct touch_node node; /* without an owner, the entry is free */
		struct touch landing;
		struct unit_point at;
		bool has_moved;
		usec_t lifted; /* USEC_NEVER while it is down */
	} contacts[REMEMBERED_CONTACTS];
	size_t next;
};

struct duplicate_verdict {
	bool is_duplicate; /* ignore this contact until it lifts */
	/* Or it takes the place of this owner's contact in this slot, which must be cancelled. */
	void *replaced_owner;
	int replaced_slot;
};

/* Give it every touch of every absolute device. Only a landing has a verdict. */
struct duplicate_verdict duplicate_filter_feed(struct duplicate_filter *filter,
					       struct touch_node node, struct touch touch);

/* Call it when a node is closed. */
void duplicate_filter_forget(struct duplicate_filter *filter, const void *owner);
