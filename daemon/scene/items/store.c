#include "scene/items/store.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "scene/camera.h"

const char *item_kind_name(enum item_kind kind)
{
	static const char *const names[] = { "marker", "line", "area", "panel" };

	return names[kind];
}

struct items *items_create(struct budget *budget, struct error *error)
{
	struct items *items = calloc(1, sizeof(*items));

	if (!items)
		return no_memory(error);
	items->pool.budget = budget;
	items->zoom = ZOOM_UNIT;
	TAILQ_INIT(&items->all);
	TAILQ_INIT(&items->panels);
	polyline_cache_init(&items->polyline_cache, budget);
	items->artwork_cache = artwork_cache_create(budget, error);
	if (items->artwork_cache)
		return items;
	free(items);
	return NULL;
}

void items_destroy(struct items *items)
{
	if (!items)
		return;
	items_remove_all(items);
	pool_clear(&items->pool);
	artwork_cache_destroy(items->artwork_cache);
	free(items);
}

struct item *items_find(const struct items *items, const char *id)
{
	struct item *item = hash_table_get(&items->by_id, hash_text(id));

	while (item && strcmp(item->common.id, id) != 0)
		item = item->next_alike;
	return item;
}

static void enter_panel(struct items *items, struct item *item)
{
	struct item *below = TAILQ_LAST(&items->panels, item_list);

	while (below && item_is_above(below, item))
		below = TAILQ_PREV(below, item_list, kind_link);
	if (below)
		TAILQ_INSERT_AFTER(&items->panels, below, item, kind_link);
	else
		TAILQ_INSERT_HEAD(&items->panels, item, kind_link);
}

static void count_marker(struct items *items, const struct appearance *appearance, int change)
{
	items->standing_count += appearance->style.layer ? change : 0;
	items->animated_count += appearance_is_animated(appearance) ? change : 0;
}

/* Puts an item that has its content on the screen. */
static struct item *show(struct items *items, struct item *item)
{
	item->version = ++items->changes;
	if (item->kind == ITEM_MARKER)
		count_marker(items, &item->marker.appearance, 1);
	if (item->kind == ITEM_PANEL)
		enter_panel(items, item);
	items->panel_changes += item->kind == ITEM_PANEL;
	spatial_index_place(&items->index, &item->entry, item_bounds(item, items->zoom));
	items_damage(items, item);
	return item;
}

/* Takes it off, and frees its content. */
static void strip(struct items *items, struct item *item)
{
	items_damage(items, item);
	spatial_index_place(&items->index, &item->entry, (struct rect){ 0 });
	if (item->kind == ITEM_MARKER) {
		count_marker(items, &item->marker.appearance, -1);
		appearance_clear(&item->marker.appearance);
	} else if (item->kind == ITEM_PANEL) {
		TAILQ_REMOVE(&items->panels, item, kind_link);
		items->panel_changes++;
		panel_destroy(item->panel);
	} else {
		polyline_cache_forget(&items->polyline_cache, &item->raster_tiles);
		polyline_destroy(item->polyline);
	}
}

static bool make_room(struct items *items, struct error *error)
{
	size_t count = items->count + 1;

	if (count > WIRE_MAX_ITEMS)
		return fail(error, ERROR_LIMIT, "there can be at most %d items", WIRE_MAX_ITEMS);

	struct item **found =
		pool_grow(&items->pool, items->found, count, sizeof(struct item *), error);

	if (found)
		items->found = found;
	return found && spatial_index_reserve(&items->index, &items->pool, count, error) &&
	       expiries_reserve(&items->expiries, &items->pool, count, error);
}

static struct item *create(struct items *items, const char *id, struct error *error)
{
	size_t size = strlen(id) + 1;
	uint64_t key = hash_text(id);

	if (!*id)
		return fail_null(error, ERROR_PARAMS, "id must not be empty");

	struct item *item = make_room(items, error)
				    ? pool_alloc(&items->pool, 1, sizeof(*item) + size, error)
				    : NULL;

	if (!item)
		return NULL;
	item->next_alike = hash_table_get(&items->by_id, key);
	if (!hash_table_put(&items->by_id, &items->pool, key, item, error)) {
		pool_free(&items->pool, item);
		return NULL;
	}
	item->common.id = memcpy(item + 1, id, size);
	item->generation = ++items->changes;
	TAILQ_INSERT_TAIL(&items->all, item, link);
	items->count++;
	return item;
}

/* One that becomes another kind is a new item, which takes over only the memory. */
static void change_kind(struct items *items, struct item *item)
{
	items->listener.ending(items->listener.data, item);
	item->generation = ++items->changes;
	TAILQ_REMOVE(&items->all, item, link);
	TAILQ_INSERT_TAIL(&items->all, item, link);
}

/* The item of that id, new or stripped, waiting for its content. */
static struct item *claim(struct items *items, const struct item_common *common,
			  enum item_kind kind, struct error *error)
{
	struct item *item = items_find(items, common->id);

	if (item && item->kind != kind)
		change_kind(items, item);
	if (item)
		strip(items, item);
	else
		item = create(items, common->id, error);
	if (!item)
		return NULL;
	item->kind = kind;
	item->common.z = common->z;
	item->common.ttl = common->ttl;
	items_renew(items, item);
	return item;
}

struct item *items_put_marker(struct items *items, const struct item_common *common,
			      struct appearance appearance, struct vertex first_at,
			      struct error *error)
{
	const struct item *old = items_find(items, common->id);
	bool is_new = !old || old->kind != ITEM_MARKER;
	struct item *item = claim(items, common, ITEM_MARKER, error);

	if (!item) {
		appearance_clear(&appearance);
		return NULL;
	}
	if (is_new)
		item->marker = (struct marker){ .at = first_at };
	item->marker.appearance = appearance;
	return show(items, item);
}

struct item *items_put_polyline(struct items *items, const struct item_common *common,
				struct polyline *polyline, struct error *error)
{
	struct item *item =
		claim(items, common, polyline->style.is_area ? ITEM_AREA : ITEM_LINE, error);

	if (!item) {
		polyline_destroy(polyline);
		return NULL;
	}
	item->polyline = polyline;
	LIST_INIT(&item->raster_tiles);
	return show(items, item);
}

struct item *items_put_panel(struct items *items, const struct item_common *common,
			     struct panel *panel, struct error *error)
{
	struct item *item = claim(items, common, ITEM_PANEL, error);

	if (!item) {
		panel_destroy(panel);
		return NULL;
	}
	item->panel = panel;
	return show(items, item);
}

static void forget_id(struct items *items, struct item *item)
{
	uint64_t key = hash_text(item->common.id);
	struct item *before = hash_table_get(&items->by_id, key);

	if (before == item && !item->next_alike) {
		hash_table_remove(&items->by_id, key);
	} else if (before == item) {
		hash_table_slot(&items->by_id, key)->value = item->next_alike;
	} else {
		while (before->next_alike != item)
			before = before->next_alike;
		before->next_alike = item->next_alike;
	}
}

void items_remove(struct items *items, struct item *item)
{
	items->listener.ending(items->listener.data, item);
	strip(items, item);
	forget_id(items, item);
	expiries_set(&items->expiries, &item->expiry, USEC_NEVER);
	TAILQ_REMOVE(&items->all, item, link);
	items->count--;
	pool_free(&items->pool, item);
}

void items_remove_all(struct items *items)
{
	for (struct item *item = TAILQ_FIRST(&items->all), *next; item; item = next) {
		next = TAILQ_NEXT(item, link);
		items_remove(items, item);
	}
}

void items_renew(struct items *items, struct item *item)
{
	expiries_set(&items->expiries, &item->expiry,
		     item->common.ttl ? clock_now() + item->common.ttl : USEC_NEVER);
}

usec_t items_next_expiry(const struct items *items)
{
	const struct expiry *first = expiries_first(&items->expiries);

	return first ? first->time : USEC_NEVER;
}

void items_expire(struct items *items, usec_t now)
{
	while (items_next_expiry(items) <= now)
		items_remove(items,
			     CONTAINER_OF(expiries_first(&items->expiries), struct item, expiry));
}

void items_set_layer(struct items *items, struct item *marker, const struct layer *layer)
{
	items->standing_count += (layer != NULL) - (marker->marker.appearance.style.layer != NULL);
	marker->marker.appearance.style.layer = layer;
	items->is_unindexed = true;
}

void items_reset_text(struct items *items, struct item *item, const char *family,
		      struct size screen)
{
	struct error error;
	struct appearance appearance;

	if (item->kind == ITEM_PANEL) {
		struct panel *panel = panel_create(items->pool.budget, items->artwork_cache,
						   &item->panel->style, family, screen, &error);

		if (!panel)
			return;
		strip(items, item);
		item->panel = panel;
		show(items, item);
	} else if (item->kind == ITEM_MARKER && item->marker.appearance.label &&
		   appearance_init(&appearance, items->artwork_cache,
				   &item->marker.appearance.style, family, &error)) {
		strip(items, item);
		item->marker.appearance = appearance;
		show(items, item);
	}
}
