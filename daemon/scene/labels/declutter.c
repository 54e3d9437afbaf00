#include "scene/labels/declutter.h"

#include <stdlib.h>

#include "scene/items/store.h"
#include "scene/labels/object_labels.h"

#define PLACING_PERIOD (250 * USEC_PER_MSEC)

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

bool declutter_reserve(struct items *items, const struct item_kind *kind, const void *content,
		       struct error *error)
{
	struct declutter *declutter = &items->declutter;

	if (!has_labels(kind, content))
		return true;

	struct ranked_item *order = pool_grow(&items->pool, declutter->order,
					      declutter->item_count + 1, sizeof(*order), error);

	declutter->order = order ? order : declutter->order;
	return order &&
	       spatial_index_reserve(&declutter->shown, &items->pool,
				     declutter->label_count + count_labels(kind, content), error);
}

void declutter_add(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;

	declutter->object_items += item->kind == &labels_kind;
	declutter->item_count += has_labels(item->kind, &item->content);
	declutter->label_count += count_labels(item->kind, &item->content);
}

static void withdraw(struct declutter *declutter, struct shown_label *label)
{
	if (!rect_is_empty(label->entry.bounds))
		spatial_index_place(&declutter->shown, &label->entry, (struct rect){ 0 });
}

static void withdraw_all(struct declutter *declutter, struct item *item)
{
	withdraw(declutter, &item->label);
	for (size_t i = 0; item->kind == &labels_kind && i < object_labels_count(labels_of(item));
	     i++)
		withdraw(declutter, &labels_of(item)->labels[i].shown);
}

void declutter_remove(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;

	withdraw_all(declutter, item);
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
	return (struct ranked_item){ priority_of(declutter, item), item->generation, item };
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

static void occupy(struct declutter *declutter, struct shown_label *label, const struct item *item,
		   struct rect rect)
{
	label->item = item;
	spatial_index_place(&declutter->shown, &label->entry, rect);
}

static struct rect label_box(const struct marker *marker, struct projection projection)
{
	return marker_alpha(marker) > 0 ? marker_lay_out(marker, projection).label_box
					: (struct rect){ 0 };
}

static void show_marker_label(struct items *items, struct item *item, struct rect rect, bool shows)
{
	struct declutter *declutter = &items->declutter;

	if (shows && is_active(declutter))
		occupy(declutter, &item->label, item, rect);
	if (item->marker.hides_label == shows && declutter->is_painted)
		items_damage(items, item);
	item->marker.hides_label = !shows;
}

static void place_objects(struct items *items, struct item *item)
{
	struct declutter *declutter = &items->declutter;
	struct object_labels *labels = labels_of(item);

	labels->shown_count = 0;
	for (size_t i = 0; i < object_labels_count(labels); i++) {
		struct rect rect = object_label_box(labels, i, declutter->placed_in);
		struct object_label *label = &labels->labels[i];
		bool shows = !rect_is_empty(rect) && is_free(declutter, rect);

		if (shows)
			occupy(declutter, &label->shown, item, rect);
		if (shows != label->is_shown && declutter->is_painted)
			items_damage_part(items, item,
					  object_label_box(labels, i, items->projection));
		label->is_shown = shows;
		labels->shown_count += shows;
	}
}

static void place(struct items *items, struct projection projection)
{
	struct declutter *declutter = &items->declutter;

	if (declutter->is_changed)
		make_order(items);
	declutter->placed_in = projection;
	declutter->placed_at = clock_now();
	declutter->is_changed = declutter->has_moved = declutter->has_jumped = false;
	spatial_index_empty(&declutter->shown);
	for (size_t i = 0; i < declutter->item_count; i++) {
		struct item *item = declutter->order[i].item;

		if (item->kind == &labels_kind) {
			place_objects(items, item);
			continue;
		}

		struct rect rect = label_box(&item->marker, projection);

		show_marker_label(items, item, rect, !declutter->is_on || is_free(declutter, rect));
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
	if (!projections_equal(declutter->placed_in, projection)) {
		place(items, projection);
	} else if (declutter->is_changed) {
		struct rect rect = label_box(&marker->marker, projection);
		struct rivalry rivalry = { declutter, ranked(declutter, marker), false };

		withdraw(declutter, &marker->label);
		if (!rect_is_empty(rect))
			spatial_index_search(
				&declutter->shown,
				&(struct spatial_index_search){ rect, compare_rival, &rivalry });
		show_marker_label(items, marker, rect, !rivalry.is_beaten);
	}
}
