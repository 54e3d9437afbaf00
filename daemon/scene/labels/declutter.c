#include "scene/labels/declutter.h"

#include <stdlib.h>

#include "scene/items/store.h"
#include "scene/labels/object_labels.h"

#define PLACING_PERIOD (250 * USEC_PER_MSEC)
/* Of a crowd few are shown, and a small index stays in the processor's cache. */
#define LABELS_PER_ENTRY 4

static bool is_active(const struct declutter *declutter)
{
	return declutter->is_on || declutter->object_items > 0;
}

static bool has_labels(const struct item_kind *kind, const void *content)
{
	return kind == &labels_kind ||
	       (kind == &marker_kind && ((const struct marker *)content)->label);
}

static size_t count_labels(const struct item_kind *kind, const void *content)
{
	return kind == &labels_kind ? object_labels_count(content) : has_labels(kind, content);
}

static struct object_labels *labels_of(struct item *item)
{
	return (struct object_labels *)&item->content;
}

/* The slots may move, and then all is to be placed again. */
static bool reserve_slots(struct items *items, size_t count, struct error *error)
{
	struct declutter *declutter = &items->declutter;

	if (count <= declutter->slots_reserved)
		return true;
	count += count / 2;

	struct shown_label *slots = pool_alloc(&items->pool, count, sizeof(*slots), error);

	if (!slots)
		return false;
	spatial_index_empty(&declutter->shown);
	pool_free(&items->pool, declutter->slots);
	declutter->slots = slots;
	declutter->slots_reserved = count;
	declutter->slots_used = 0;
	declutter->placed_in.zoom = 0;
	return true;
}

bool declutter_reserve(struct items *items, const struct item_kind *kind, const void *content,
		       struct error *error)
{
	struct declutter *declutter = &items->declutter;

	if (!has_labels(kind, content))
		return true;

	size_t count = declutter->label_count + count_labels(kind, content);
	struct ranked_item *order = pool_grow(&items->pool, declutter->order,
					      declutter->item_count + 1, sizeof(*order), error);

	declutter->order = order ? order : declutter->order;
	return order && reserve_slots(items, count, error) &&
	       spatial_index_reserve(&declutter->shown, &items->pool, count / LABELS_PER_ENTRY + 1,
				     error);
}

void declutter_add(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;

	declutter->object_items += item->kind == &labels_kind;
	declutter->item_count += has_labels(item->kind, &item->content);
	declutter->label_count += count_labels(item->kind, &item->content);
}

static void withdraw(struct declutter *declutter, const struct item *item)
{
	bool has_many = item->kind == &labels_kind;
	size_t end =
		has_many ? declutter->slots_used : MIN(item->label_slot + 1, declutter->slots_used);

	for (size_t i = has_many ? 0 : item->label_slot; i < end; i++) {
		if (declutter->slots[i].item == item)
			spatial_index_place(&declutter->shown, &declutter->slots[i].entry,
					    (struct rect){ 0 });
	}
}

void declutter_remove(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;

	withdraw(declutter, item);
	declutter->object_items -= item->kind == &labels_kind;
	declutter->item_count -= has_labels(item->kind, &item->content);
	declutter->label_count -= count_labels(item->kind, &item->content);
}

static bool is_same_label(const struct marker *a, const struct marker *b)
{
	return a->label == b->label && a->style.priority == b->style.priority &&
	       a->style.min_zoom == b->style.min_zoom && a->style.max_zoom == b->style.max_zoom;
}

/* A feed that turns or recolours its markers as they go counts as moving them. */
void declutter_note(struct items *items, const struct item *item, const void *content)
{
	struct declutter *declutter = &items->declutter;

	if (!has_labels(item->kind, &item->content) &&
	    !(content && has_labels(item->kind, content)))
		return;
	if (content && item->kind == &marker_kind && is_same_label(&item->marker, content))
		declutter->has_moved = declutter->has_jumped = true;
	else
		declutter->is_changed = true;
}

/* With the setting off, markers have the room first. */
static double priority_of(const struct declutter *declutter, struct item *item)
{
	if (item->kind == &labels_kind)
		return labels_of(item)->style.priority;
	return declutter->is_on ? item->marker.style.priority : INFINITY;
}

static int by_rank(const void *first, const void *second)
{
	const struct ranked_item *a = first, *b = second;

	if (a->priority != b->priority)
		return a->priority < b->priority ? 1 : -1;
	return a->generation > b->generation ? 1 : -1;
}

static struct ranked_item ranked(const struct declutter *declutter, struct item *item)
{
	struct ranked_item rank = { priority_of(declutter, item), item->generation, item,
				    .is_marker = item->kind == &marker_kind };

	if (rank.is_marker && marker_alpha(&item->marker) > 0)
		rank.box = marker_lay_out(&item->marker, declutter->placed_in).label_box;
	rank.is_hidden = rank.is_marker && item->marker.hides_label;
	return rank;
}

static void make_order(struct items *items)
{
	struct declutter *declutter = &items->declutter;
	struct ranked_item *next = declutter->order;
	bool is_sorted = true;
	struct item *item;

	TAILQ_FOREACH(item, &items->all, link) {
		if (!has_labels(item->kind, &item->content))
			continue;
		*next = ranked(declutter, item);
		is_sorted &= next == declutter->order || by_rank(next - 1, next) < 0;
		next++;
	}
	if (!is_sorted)
		qsort(declutter->order, declutter->item_count, sizeof(*next), by_rank);
}

static bool is_free(const struct declutter *declutter, struct rect rect)
{
	return rect_is_empty(rect) ||
	       !spatial_index_search(&declutter->shown,
				     &(struct spatial_index_search){ .rect = rect });
}

static void occupy(struct declutter *declutter, struct item *item, size_t number, struct rect rect)
{
	struct shown_label *slot = &declutter->slots[declutter->slots_used];

	*slot = (struct shown_label){ .item = item, (uint32_t)number };
	item->label_slot = declutter->slots_used++;
	spatial_index_place(&declutter->shown, &slot->entry, rect);
}

static void show_marker_label(struct items *items, const struct ranked_item *marker, bool shows)
{
	struct declutter *declutter = &items->declutter;

	if (shows && is_active(declutter))
		occupy(declutter, marker->item, 0, marker->box);
	if (marker->is_hidden != shows)
		return;
	marker->item->marker.hides_label = !shows;
	if (declutter->is_painted)
		items_damage(items, marker->item);
}

static void place_objects(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;
	struct object_labels *labels = labels_of(item);

	labels->shown_count = 0;
	for (size_t i = 0; i < object_labels_count(labels); i++) {
		struct rect rect = object_label_box(labels, i, declutter->placed_in);
		bool shows = !rect_is_empty(rect) && is_free(declutter, rect);

		if (shows)
			occupy(declutter, item, i, rect);
		if (shows != labels->are_shown[i] && declutter->is_painted)
			items_damage_part(items, item,
					  object_label_box(labels, i, items->projection));
		labels->are_shown[i] = shows;
		labels->shown_count += shows;
	}
}

static void place(struct items *items, struct projection projection)
{
	struct declutter *declutter = &items->declutter;

	declutter->placed_in = projection;
	declutter->placed_at = clock_now();
	declutter->is_changed = declutter->has_moved = declutter->has_jumped = false;
	declutter->slots_used = 0;
	spatial_index_empty(&declutter->shown);
	make_order(items);
	for (size_t i = 0; i < declutter->item_count; i++) {
		const struct ranked_item *next = &declutter->order[i];

		if (next->is_marker)
			show_marker_label(items, next,
					  !declutter->is_on || is_free(declutter, next->box));
		else
			place_objects(items, next->item);
	}
}

void declutter_set(struct items *items, bool is_on)
{
	struct declutter *declutter = &items->declutter;

	if (is_on == declutter->is_on)
		return;
	declutter->is_on = is_on;
	declutter->is_changed = true;
	if (!is_active(declutter))
		place(items, items->projection);
}

static bool is_outdated(const struct declutter *declutter, struct projection projection)
{
	return declutter->is_changed || !projections_equal(declutter->placed_in, projection);
}

usec_t declutter_deadline(const struct items *items)
{
	const struct declutter *declutter = &items->declutter;

	return is_active(declutter) && declutter->is_painted && declutter->has_moved
		       ? declutter->placed_at + PLACING_PERIOD
		       : USEC_NEVER;
}

/* A pinch paints nothing, so at a new zoom they wait for the first painting. */
void declutter_advance(struct items *items, usec_t now)
{
	const struct declutter *declutter = &items->declutter;

	if (is_active(declutter) && declutter->is_painted &&
	    (is_outdated(declutter, items->projection) || now >= declutter_deadline(items)))
		place(items, items->projection);
}

void declutter_before_painting(struct items *items)
{
	struct declutter *declutter = &items->declutter;

	if (is_active(declutter) && !declutter->is_painted &&
	    is_outdated(declutter, items->projection))
		place(items, items->projection);
	declutter->is_painted = true;
}

bool declutter_settle(struct items *items, struct projection projection, bool markers_move)
{
	const struct declutter *declutter = &items->declutter;

	if (!is_active(declutter) ||
	    !(is_outdated(declutter, projection) || declutter->has_jumped ||
	      (declutter->has_moved && !markers_move)))
		return false;
	place(items, projection);
	return true;
}

struct rivalry {
	const struct declutter *declutter;
	struct ranked_item own;
	bool is_beaten;
};

static void compare_rival(void *data, struct spatial_index_entry *entry)
{
	struct rivalry *rivalry = data;
	struct ranked_item rival =
		ranked(rivalry->declutter,
		       (struct item *)CONTAINER_OF(entry, struct shown_label, entry)->item);

	rivalry->is_beaten |= by_rank(&rival, &rivalry->own) < 0;
}

/* Those that it displaces, and those that then have room, wait until all are placed again. */
void declutter_try(struct items *items, struct item *marker, struct projection projection)
{
	struct declutter *declutter = &items->declutter;

	if (!declutter->is_on || !marker->marker.label)
		return;
	if (!projections_equal(declutter->placed_in, projection) ||
	    declutter->slots_used == declutter->slots_reserved) {
		place(items, projection);
	} else if (declutter->is_changed) {
		struct rivalry rivalry = { declutter, ranked(declutter, marker), false };

		withdraw(declutter, marker);
		if (!rect_is_empty(rivalry.own.box))
			spatial_index_search(&declutter->shown,
					     &(struct spatial_index_search){
						     rivalry.own.box, compare_rival, &rivalry });
		show_marker_label(items, &rivalry.own, !rivalry.is_beaten);
	}
}
