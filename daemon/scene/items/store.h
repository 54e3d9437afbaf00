/*
 * The markers, lines, areas and panels, by id and by where they are. Each change notes its damage.
 *
 * What floats has its size in screen pixels, and is drawn over the scaled map, so its place in the
 * world depends on the zoom. The picture of a marker that stands is a part of the map.
 */
#pragma once

#include "base/spatial_index.h"
#include "scene/items/expiry.h"
#include "scene/items/marker.h"
#include "scene/items/polyline.h"
#include "scene/items/polyline_cache.h"
#include "ui/panel.h"

enum item_kind {
	ITEM_MARKER,
	ITEM_LINE,
	ITEM_AREA,
	ITEM_PANEL,
};

/* What every item has. */
struct item_common {
	const char *id;
	double z;
	usec_t ttl; /* 0 for ever */
};

struct item {
	struct spatial_index_entry entry;
	enum item_kind kind;
	struct item_common common;
	uint64_t generation; /* greater for a newer one */
	uint64_t version;    /* new with each change, and never that of another item */
	union {
		struct marker marker;
		struct {
			struct polyline *polyline;
			struct raster_tiles raster_tiles;
		};
		struct panel *panel;
	};

	TAILQ_ENTRY(item) link;	     /* in `all` */
	TAILQ_ENTRY(item) kind_link; /* in `panels`, or among the moving markers */
	struct item *next_alike;     /* whose id has the same hash */
	struct expiry expiry;
};

TAILQ_HEAD(item_list, item);

struct items {
	struct pool pool;
	struct artwork_cache *artwork_cache;
	struct polyline_cache polyline_cache;
	size_t count;
	uint64_t changes;
	struct item_list all;	 /* the oldest first */
	struct item_list panels; /* the lowest first */
	struct hash_table by_id;
	struct expiries expiries;
	int standing_count, animated_count;
	struct {
		/* It is about to go, or to become another kind. */
		void (*ending)(void *data, struct item *item);
		void *data;
	} listener;

	struct spatial_index index;
	bool is_unindexed; /* the index is for another zoom */
	struct item **found;

	/* Of the last frame, and the world pixels of its view that have changed since. */
	int32_t zoom;
	struct rect view;
	struct region damage;
	uint64_t panel_changes; /* counts those to any panel, and to their order */
};

struct items *items_create(struct budget *budget, struct error *error);
void items_destroy(struct items *items);

const char *item_kind_name(enum item_kind kind);

static inline bool item_is_above(const struct item *a, const struct item *b)
{
	return a->common.z != b->common.z ? a->common.z > b->common.z
					  : a->generation > b->generation;
}

/* In the world pixels of that zoom. A panel has none. */
struct rect item_bounds(const struct item *item, int32_t zoom);

struct item *items_find(const struct items *items, const char *id);

/* Each makes the item, or changes the one of that id. It takes over the content, even to fail. */
struct item *items_put_marker(struct items *items, const struct item_common *common,
			      struct appearance appearance, struct vertex first_at,
			      struct error *error);
struct item *items_put_polyline(struct items *items, const struct item_common *common,
				struct polyline *polyline, struct error *error);
struct item *items_put_panel(struct items *items, const struct item_common *common,
			     struct panel *panel, struct error *error);

void items_remove(struct items *items, struct item *item);
void items_remove_all(struct items *items);

/* Starts its time to live again. */
void items_renew(struct items *items, struct item *item);

usec_t items_next_expiry(const struct items *items); /* or USEC_NEVER */
void items_expire(struct items *items, usec_t now);

/* For a new map, which is all painted anew: this notes no damage. */
void items_set_layer(struct items *items, struct item *marker, const struct layer *layer);

void items_move(struct items *items, struct item *marker, struct vertex to);
void items_damage(struct items *items, const struct item *item);

/* Draws its text again, for another font or screen. If it cannot, it stays as it was. */
void items_reset_text(struct items *items, struct item *item, const char *family,
		      struct size screen);

/* Each frame starts with this. */
void items_set_view(struct items *items, struct rect view, int32_t zoom);

/* Damages the animated markers in view that look different by then. Returns the next such time. */
uint64_t items_animate(struct items *items, uint64_t before, uint64_t time);

/*
 * In a rectangle of the frame's world pixels: all items, the lowest first; and the markers that
 * stand, by layer and from the back. They are in `found` until the next search.
 */
size_t items_search_floating(struct items *items, struct rect rect);
size_t items_search_standing(struct items *items, const struct map *map, struct rect rect);

/* The topmost at a point of the map at any zoom, panels aside; and of those, on the screen. */
const struct item *items_pick(struct items *items, const struct map *map, int32_t zoom,
			      struct map_point point);
const struct item *items_pick_panel(const struct items *items, struct screen_point point);
