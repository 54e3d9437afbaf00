#include "scene/items/store.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "protocol/wire.h"
#include "scene/labels/object_labels.h"

struct items *items_create(struct budget *budget, struct error *error)
{
	struct items *items = calloc(1, sizeof(*items));

	if (!items)
		return no_memory(error);
	items->pool.budget = budget;
	items->projection = items->indexed_in = UNZOOMED;
	items->late_from = items->lowest_changed = ABOVE_ALL_ITEMS;
	TAILQ_INIT(&items->all);
	TAILQ_INIT(&items->on_screen);
	TAILQ_INIT(&items->overlays);
	return items;
}

void items_destroy(struct items *items)
{
	if (!items)
		return;
	items_remove_all(items);
	pool_clear(&items->pool);
	free(items);
}

struct item *items_find(const struct items *items, const char *id)
{
	struct item *item = hash_get(&items->by_id, hash_text(id));

	while (item && strcmp(item->common.id, id) != 0)
		item = hash_next(&items->by_id, hash_text(id), item);
	return item;
}

static void count_traits(struct items *items, const struct item *item, int change)
{
	items->standing_count += item->traits & ITEM_STANDS ? change : 0;
	items->animated_count += item->traits & ITEM_ANIMATED ? change : 0;
	items->on_screen_count += item->traits & ITEM_ON_SCREEN ? change : 0;
	items->text_count += item->traits & ITEM_HAS_TEXT ? change : 0;
	items->overlays_have_changed |= item->traits & ITEM_HAS_FEATURES;
	assert(items->standing_count >= 0 && items->animated_count >= 0);
}

static struct region *damage_of(struct items *items, const struct item *item)
{
	if (item->traits & ITEM_ON_SCREEN)
		return &items->screen_damage;
	if (item->traits & ITEM_STANDS)
		return &items->standing_damage;
	if (item_order_is_above(items->lowest_changed, item_order_of(item)))
		items->lowest_changed = item_order_of(item);
	return item_is_late(items, item) ? &items->late_damage : &items->floating_damage;
}

static struct rect bounds_of(const struct items *items, const struct item *item)
{
	return projections_equal(items->indexed_in, items->projection)
		       ? item->entry.bounds
		       : item->kind->bounds(&item->content, items->projection);
}

void items_damage(struct items *items, const struct item *item)
{
	if (item->traits & ITEM_ON_SCREEN || rect_overlaps(bounds_of(items, item), items->view))
		item->kind->damage(&item->content, items->projection, items->view,
				   damage_of(items, item));
}

void items_damage_part(struct items *items, const struct item *item, struct rect rect)
{
	if (rect_overlaps(rect, items->view))
		region_add(damage_of(items, item), rect_intersection(rect, items->view));
}

static void index_item(struct items *items, struct item *item)
{
	if (items->indexed_in.zoom > 0)
		spatial_index_place(&items->index, &item->entry,
				    item->kind->bounds(&item->content, items->indexed_in));
}

/* Takes over content that has passed the kind's init(). */
static void show(struct items *items, struct item *item, const union item_content *content)
{
	item->content = *content;
	item->traits = item->kind->traits(content);
	count_traits(items, item, 1);
	declutter_add(items, item);
	if (item->traits & ITEM_HAS_FEATURES)
		TAILQ_INSERT_TAIL(&items->overlays, item, other_link);
	if (item->traits & ITEM_UPDATES)
		TAILQ_INSERT_HEAD(&items->on_screen, item, other_link);
	else if (item->traits & ITEM_ON_SCREEN)
		TAILQ_INSERT_TAIL(&items->on_screen, item, other_link);
	else
		index_item(items, item);
	items_damage(items, item);
}

/* Takes it off, and frees its content. */
static void strip(struct items *items, struct item *item)
{
	items_damage(items, item);
	count_traits(items, item, -1);
	declutter_remove(items, item);
	if (item->traits & ITEM_HAS_FEATURES)
		TAILQ_REMOVE(&items->overlays, item, other_link);
	if (item->traits & ITEM_ON_SCREEN)
		TAILQ_REMOVE(&items->on_screen, item, other_link);
	spatial_index_place(&items->index, &item->entry, (struct rect){ 0 });
	item->kind->clear(&item->content);
}

static bool make_room(struct items *items, struct error *error)
{
	size_t count = items->count + 1;

	if (count > WIRE_MAX_ITEMS)
		return fail(error, ERROR_LIMIT, "there can be at most %d items", WIRE_MAX_ITEMS);
	return spatial_index_reserve(&items->index, &items->pool, count, error) &&
	       expiries_reserve(&items->expiries, &items->pool, count, error);
}

static struct item *create(struct items *items, const char *id, struct error *error)
{
	size_t size = strlen(id) + 1;

	if (!*id)
		return fail_null(error, ERROR_PARAMS, "id must not be empty");

	struct item *item = make_room(items, error)
				    ? pool_alloc(&items->pool, 1, sizeof(*item) + size, error)
				    : NULL;

	if (!item)
		return NULL;
	if (!hash_add(&items->by_id, &items->pool, hash_text(id), item, error)) {
		pool_free(&items->pool, item);
		return NULL;
	}
	item->common.id = memcpy(item + 1, id, size);
	sorted_set_add(&items->ids, &item->id_entry, item->common.id);
	items->id_bytes += size;
	item->generation = ++items->last_generation;
	TAILQ_INSERT_TAIL(&items->all, item, link);
	items->count++;
	return item;
}

static void end(struct items *items, struct item *item)
{
	items->listener.ending(items->listener.data, item);
	for (struct press *press = LIST_FIRST(&items->presses), *next; press; press = next) {
		next = LIST_NEXT(press, link);
		if (press->item == item) {
			LIST_REMOVE(press, link);
			press->item = NULL;
		}
	}
	declutter_note(items, item, NULL);
	strip(items, item);
}

/* One that becomes another kind is a new item, which takes over only the memory. */
static void change_kind(struct items *items, struct item *item)
{
	end(items, item);
	item->generation = ++items->last_generation;
	TAILQ_REMOVE(&items->all, item, link);
	TAILQ_INSERT_TAIL(&items->all, item, link);
}

static bool init(struct items *items, const struct item_kind *kind, union item_content *content,
		 const struct item_context *context, struct error *error)
{
	if (!kind->init(content, context, error))
		return false;
	if (declutter_reserve(items, kind, content, error))
		return true;
	kind->clear(content);
	return false;
}

struct item *items_put(struct items *items, const struct item_kind *kind,
		       const struct item_common *common, union item_content content,
		       const struct item_context *context, struct error *error)
{
	struct item *item = items_find(items, common->id);

	bool is_new = !item || item->kind != kind;
	char *request = common->request ? pool_strdup(&items->pool, common->request, error) : NULL;

	if ((common->request && !request) || !init(items, kind, &content, context, error)) {
		pool_free(&items->pool, request);
		return NULL;
	}
	if (!item) {
		item = create(items, common->id, error);
	} else if (is_new) {
		change_kind(items, item);
	} else {
		declutter_note(items, item, &content);
		strip(items, item);
	}
	if (!item) {
		kind->clear(&content);
		pool_free(&items->pool, request);
		return NULL;
	}
	pool_free(&items->pool, (char *)item->common.request);
	item->common.request = request;
	item->kind = kind;
	item->common.z = common->z;
	item->common.ttl = common->ttl;
	items_renew(items, item);
	show(items, item, &content);
	if (is_new)
		declutter_note(items, item, NULL);
	return item;
}

void items_remove(struct items *items, struct item *item)
{
	end(items, item);
	hash_remove_value(&items->by_id, hash_text(item->common.id), item);
	sorted_set_remove(&items->ids, &item->id_entry);
	items->id_bytes -= strlen(item->common.id) + 1;
	expiries_set(&items->expiries, &item->expiry, USEC_NEVER);
	TAILQ_REMOVE(&items->all, item, link);
	items->count--;
	items->lasting_removals += item->common.ttl == 0;
	pool_free(&items->pool, (char *)item->common.request);
	pool_free(&items->pool, item);
}

void items_remove_matching(struct items *items, const struct glob *glob)
{
	for (struct ranks left = items_candidates(items, glob); left.end > left.first;) {
		struct item *item = items_at(items, --left.end);

		if (glob_matches(glob, item->common.id))
			items_remove(items, item);
	}
}

void items_remove_all(struct items *items)
{
	while (items->count > 0)
		items_remove(items, TAILQ_FIRST(&items->all));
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

void item_content_request(const struct item_kind *kind, union item_content content,
			  const struct item_context *context)
{
	if (kind->init(&content, context, &(struct error){ 0 }))
		kind->clear(&content);
}

void items_request_texts(const struct items *items, const struct item_context *context)
{
	const struct item *item;

	TAILQ_FOREACH(item, &items->all, link) {
		if (item->traits & ITEM_HAS_TEXT)
			item_content_request(item->kind, item->content, context);
	}
}

void items_redraw(struct items *items, unsigned traits, const struct item_context *context)
{
	struct item *item;

	TAILQ_FOREACH(item, &items->all, link) {
		if (!(item->traits & traits))
			continue;

		union item_content content = item->content;
		struct error error;
		bool ok = init(items, item->kind, &content, context, &error);

		if (!ok && item->traits & ITEM_HAS_LABELS) {
			content = item->content;
			if (error.code != ERROR_NOT_NOW)
				log_line("the labels \"%.200s\" are not shown: %s", item->common.id,
					 error.message);
			ok = object_labels_give_up((struct object_labels *)&content, context,
						   &error) &&
			     init(items, item->kind, &content, context, &error);
		}
		if (ok) {
			declutter_note(items, item, &content);
			strip(items, item);
			show(items, item, &content);
		}
	}
}

void items_rescale(struct items *items, double factor)
{
	struct item *item;

	TAILQ_FOREACH(item, &items->all, link)
		item->kind->rescale(&item->content, factor);
	items->indexed_in.zoom = items->declutter.placed_in.zoom = 0;
}

void items_show_floor(struct items *items, int floor_id)
{
	struct item *item;

	TAILQ_FOREACH(item, &items->all, link)
		item->kind->show_floor(&item->content, floor_id);
	items->indexed_in.zoom = items->declutter.placed_in.zoom = 0;
}

static void stand_in(struct items *items, struct item *marker, const struct layer *layer)
{
	count_traits(items, marker, -1);
	marker->marker.style.layer = layer;
	marker->traits = marker->kind->traits(&marker->content);
	count_traits(items, marker, 1);
}

void items_set_layer(struct items *items, struct item *marker, const struct layer *layer)
{
	stand_in(items, marker, layer);
	items->indexed_in.zoom = items->declutter.placed_in.zoom = 0;
}

void items_move_to_floor(struct items *items, struct item *marker, int floor_id, bool is_shown,
			 const struct layer *layer)
{
	items_damage(items, marker);
	stand_in(items, marker, layer);
	marker->marker.floor_id = (int16_t)floor_id;
	marker->marker.is_away = !is_shown;
	declutter_note(items, marker, NULL);
	index_item(items, marker);
	items_damage(items, marker);
}

void items_move(struct items *items, struct item *marker, struct vertex to)
{
	struct rect before = bounds_of(items, marker);

	marker->marker.at = to;
	items->declutter.has_moved |= marker->marker.label != NULL;
	index_item(items, marker);

	struct rect after = bounds_of(items, marker);

	/* One that stands can change its depth within a pixel, and its pixels within its box. */
	if ((rect_equals(before, after) && !(marker->traits & ITEM_STANDS)) ||
	    !(rect_overlaps(before, items->view) || rect_overlaps(after, items->view)))
		return;

	struct region *damage = damage_of(items, marker);

	if (rect_overlaps(before, after))
		after = rect_hull(before, after);
	else
		region_add(damage, rect_intersection(before, items->view));
	region_add(damage, rect_intersection(after, items->view));
}

void items_set_view(struct items *items, struct rect view, struct projection projection)
{
	if (!projections_equal(projection, items->projection)) {
		region_clear(&items->floating_damage);
		region_clear(&items->late_damage);
		region_clear(&items->standing_damage);
		items->declutter.is_painted = false;
	}
	items->view = view;
	items->projection = projection;
}
