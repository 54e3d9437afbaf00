/*
 * Which labels there is room for. They are tried from the highest priority, and then from the
 * oldest, and each is shown unless it overlaps one that already is.
 *
 * All of them are placed, in the world pixels of one zoom. The view has no part in it, so a scroll
 * changes nothing, and the ring keeps labels as it does the map.
 */
#pragma once

#include "base/clock.h"
#include "base/spatial_index.h"
#include "scene/items/kind.h"

struct item;
struct items;

struct shown_label {
	struct spatial_index_entry entry;
	const struct item *item;
	uint32_t number; /* among that item's labels */
};

/* All zeroes is off. */
struct declutter {
	bool is_on; /* else every marker's label is shown, and objects' labels give way to those */
	int object_items;		/* how many items have ITEM_HAS_LABELS */
	size_t item_count, label_count; /* of all the items that have any */

	/* Placing works in these arrays, since the items would not fit the processor's cache. */
	struct shown_label *slots; /* with room for all labels */
	size_t slots_used, slots_reserved;
	struct spatial_index shown; /* of those */
	struct projection placed_in;
	usec_t placed_at;
	struct ranked_item {
		double priority;
		uint64_t generation;
		struct item *item;
		struct rect box; /* of a marker's label */
		bool is_marker, is_hidden;
	} * order; /* with room for all of those items */

	bool is_changed;	    /* labels have come or gone */
	bool has_moved, has_jumped; /* some marker has; and by a command, at once */
	bool is_painted;	    /* at the frame's zoom, so that a change needs damage */
};

/* For the store. The first makes room for content that has passed its kind's init(). */
bool declutter_reserve(struct items *items, const struct item_kind *kind, const void *content,
		       struct error *error);
void declutter_add(struct items *items, struct item *item);
void declutter_remove(struct items *items, struct item *item);
/* The item is about to get that content; or with NULL, it is new or about to go. */
void declutter_note(struct items *items, const struct item *item, const void *content);
void declutter_before_painting(struct items *items);

void declutter_set(struct items *items, bool is_on);

/* Before each frame. While markers only move, it places their labels a few times a second. */
void declutter_advance(struct items *items, usec_t now);
usec_t declutter_deadline(const struct items *items); /* or USEC_NEVER */

/*
 * Places them at once, if anything has changed but the places of markers that are still moving.
 * Returns whether it did.
 */
bool declutter_settle(struct items *items, struct projection projection, bool markers_move);

/* Settles only the label of a marker that was just put, for its reply. */
void declutter_try(struct items *items, struct item *marker, struct projection projection);
