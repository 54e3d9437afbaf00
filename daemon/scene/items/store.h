/*
 * The items of every kind, by id and by where they are. Each change notes its damage.
 *
 * What floats has its size in screen pixels, and is drawn over the scaled map, so its place in the
 * world depends on the zoom. The picture of a marker that stands is a part of the map.
 */
#pragma once

#include "base/spatial_index.h"
#include "scene/items/expiry.h"
#include "scene/items/marker.h"
#include "scene/items/polyline.h"

/* What every item has. */
struct item_common {
	const char *id;
	double z;
	usec_t ttl; /* 0 for ever */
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

	TAILQ_ENTRY(item) link;	      /* in `all` */
	TAILQ_ENTRY(item) other_link; /* in `on_screen`, or among the moving markers */
	struct expiry expiry;
};

TAILQ_HEAD(item_list, item);

struct items {
	struct pool pool;
	size_t count;
	uint64_t last_generation;
	struct item_list all;	    /* the oldest first */
	struct item_list on_screen; /* the lowest first */
	struct hash_table by_id;
	struct expiries expiries;
	int standing_count, animated_count;

	struct {
		/* It is about to go, or to become another kind. */
		void (*ending)(void *data, struct item *item);
		void *data;
	} listener;
	struct polyline_listener polyline_listener;

	struct spatial_index index;
	bool is_unindexed; /* the index is for another zoom */

	/* Of the last frame, and the world pixels of its view that have changed since. */
	int32_t zoom;
	struct rect view;
	struct region floating_damage, standing_damage;
	struct region screen_damage; /* the same in screen pixels, of what is fixed there */
};

struct items *items_create(struct budget *budget, struct error *error);
void items_destroy(struct items *items);

static inline bool item_is_above(const struct item *a, const struct item *b)
{
	return a->common.z != b->common.z ? a->common.z > b->common.z
					  : a->generation > b->generation;
}

struct item *items_find(const struct items *items, const char *id);

/* Makes the item, or changes the one of that id. The content is as the kind's init() takes it. */
struct item *items_put(struct items *items, const struct item_kind *kind,
		       const struct item_common *common, union item_content content,
		       const struct item_context *context, struct error *error);

void items_remove(struct items *items, struct item *item);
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
/* Gives each item that has text new pictures. One that cannot have them stays as it was. */
void items_redraw_texts(struct items *items, const struct item_context *context);

/* For a new map, which is all painted anew: this notes no damage. */
void items_set_layer(struct items *items, struct item *marker, const struct layer *layer);
void items_move(struct items *items, struct item *marker, struct vertex to);
void items_damage(struct items *items, const struct item *item);

/* Each frame starts with this. */
void items_set_view(struct items *items, struct rect view, int32_t zoom);
