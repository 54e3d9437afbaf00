/*
 * The items of every kind, by id and by where they are. Each change notes its damage.
 *
 * What floats has its size in screen pixels, and is drawn over the scaled map, so its place in the
 * world depends on the zoom. The picture of a marker that stands is a part of the map.
 */
#pragma once

#include <math.h>

#include "base/glob.h"
#include "base/sorted_set.h"
#include "base/spatial_index.h"
#include "scene/items/drawing.h"
#include "scene/items/expiry.h"
#include "scene/items/marker.h"
#include "scene/labels/declutter.h"

/* What every item has. */
struct item_common {
	const char *id;
	double z;
	usec_t ttl; /* 0 for ever */
	/*
	 * The parameters that would make it again, but for its id, places, layer and label, which a
	 * dump takes from the item. Each is a line: a comma, and a member of a JSON object. May be
	 * NULL.
	 */
	const char *request;
};

struct item {
	struct spatial_index_entry entry;
	const struct item_kind *kind;
	unsigned traits;
	struct item_common common;
	uint64_t generation; /* greater for a newer one */
	union {
		union item_content content;
		struct marker marker; /* the same, for the code that moves markers */
	};

	TAILQ_ENTRY(item) link; /* in `all` */
	TAILQ_ENTRY(item)
	other_link; /* in `on_screen` or `overlays`, or among the moving markers */
	struct expiry expiry;
	size_t label_slot; /* of a marker, when its label was last shown: see declutter.h */
	struct sorted_entry id_entry; /* it is last, and so near the id, which follows the item */
};

TAILQ_HEAD(item_list, item);

/* A finger on a control. It is in the items' list while it has an item. */
struct press {
	LIST_ENTRY(press) link;
	struct item *item; /* it becomes NULL if that goes */
	uint64_t part;	   /* see controls.h */
	bool is_shown;
};

/* Where an item is among those that it overlaps. */
struct item_order {
	double z;
	uint64_t generation;
};

#define ABOVE_ALL_ITEMS ((struct item_order){ INFINITY, 0 })

struct items {
	struct pool pool;
	size_t count;
	uint64_t last_generation;
	uint64_t lasting_removals;	      /* counts those of items without a ttl */
	struct item_list all;		      /* the oldest first */
	struct item_list on_screen, overlays; /* in no order */
	struct hash_table by_id;
	struct sorted_set ids;
	size_t id_bytes; /* of them all */
	struct expiries expiries;
	struct declutter declutter;
	LIST_HEAD(, press) presses;
	bool overlays_have_changed; /* for the scene to clear */
	int standing_count, animated_count, on_screen_count, text_count;

	struct {
		/* It is about to go, or to become another kind. */
		void (*ending)(void *data, struct item *item);
		void *data;
	} listener;
	struct drawing_listener drawing_listener;

	struct spatial_index index;
	struct projection indexed_in; /* with a zoom of 0 if the index must be made again */

	/* Of the last frame, and the world pixels of its view that have changed since. */
	struct projection projection;
	struct rect view;
	struct region floating_damage, standing_damage;
	struct region screen_damage; /* the same in screen pixels, of what is fixed there */

	/*
	 * The renderer draws what floats from here up apart from the rest, so it has its own
	 * damage.
	 */
	struct item_order late_from;
	struct region late_damage;
	struct item_order lowest_changed; /* of all that float */
};

struct items *items_create(struct budget *budget, struct error *error);
void items_destroy(struct items *items);

static inline struct item_order item_order_of(const struct item *item)
{
	return (struct item_order){ item->common.z, item->generation };
}

static inline bool item_order_is_above(struct item_order a, struct item_order b)
{
	return a.z != b.z ? a.z > b.z : a.generation > b.generation;
}

static inline bool item_is_above(const struct item *a, const struct item *b)
{
	return item_order_is_above(item_order_of(a), item_order_of(b));
}

static inline bool item_is_late(const struct items *items, const struct item *item)
{
	return !item_order_is_above(items->late_from, item_order_of(item));
}

struct item *items_find(const struct items *items, const char *id);

/* The ranks, in the order of ids, of the items that a glob's prefix leaves to be tried. */
static inline struct ranks items_candidates(const struct items *items, const struct glob *glob)
{
	return sorted_set_find(&items->ids, glob->text, glob->prefix_length);
}

static inline struct item *items_at(const struct items *items, size_t rank)
{
	return CONTAINER_OF(sorted_set_at(&items->ids, rank), struct item, id_entry);
}

/* Makes the item, or changes the one of that id. The content is as the kind's init() takes it. */
struct item *items_put(struct items *items, const struct item_kind *kind,
		       const struct item_common *common, union item_content content,
		       const struct item_context *context, struct error *error);

void items_remove(struct items *items, struct item *item);
void items_remove_matching(struct items *items, const struct glob *glob);
void items_remove_all(struct items *items);

/* Starts its time to live again. */
void items_renew(struct items *items, struct item *item);
usec_t items_next_expiry(const struct items *items); /* or USEC_NEVER */
void items_expire(struct items *items, usec_t now);

/* Only asks for the artworks that this content would need, as an item of that kind. */
void item_content_request(const struct item_kind *kind, union item_content content,
			  const struct item_context *context);
/* The same for each item that has text. */
void items_request_texts(const struct items *items, const struct item_context *context);
/* Gives each item with one of these traits new pictures, or leaves it as it was if it cannot. */
void items_redraw(struct items *items, unsigned traits, const struct item_context *context);

/* These three are for a new map, which is all painted anew: they note no damage. */
void items_rescale(struct items *items, double factor);
void items_show_floor(struct items *items, int floor_id);
void items_set_layer(struct items *items, struct item *marker, const struct layer *layer);

/* Takes a marker to that floor, where it stands in that layer, or with NULL floats. */
void items_move_to_floor(struct items *items, struct item *marker, int floor_id, bool is_shown,
			 const struct layer *layer);

void items_move(struct items *items, struct item *marker, struct vertex to);
void items_damage(struct items *items, const struct item *item);
/* Only these of the frame's world pixels. */
void items_damage_part(struct items *items, const struct item *item, struct rect rect);

/* Each frame starts with this. */
void items_set_view(struct items *items, struct rect view, struct projection projection);
