/* The part of items.h that is about where they are: damage, searches and picks. */
#include <math.h>
#include <stdlib.h>

#include "scene/camera.h"
#include "scene/items/store.h"

/* Up to this many are sorted by insertion, which is quicker than calling qsort(). */
#define FEW 16

struct rect item_bounds(const struct item *item, int32_t zoom)
{
	if (item->kind == ITEM_PANEL)
		return (struct rect){ 0 };
	if (item->kind != ITEM_MARKER)
		return polyline_bounds(item->polyline, zoom);

	struct marker_layout layout = marker_lay_out(&item->marker, zoom);

	return rect_hull(layout.box, layout.label_box);
}

static struct rect bounds_now(const struct items *items, const struct item *item)
{
	return items->is_unindexed ? item_bounds(item, items->zoom) : item->entry.bounds;
}

static void damage_rect(struct items *items, struct rect rect)
{
	region_add(&items->damage, rect_intersection(rect, items->view));
}

void items_damage(struct items *items, const struct item *item)
{
	if (item->kind == ITEM_MARKER)
		damage_rect(items, bounds_now(items, item));
	else if (item->kind != ITEM_PANEL)
		polyline_damage(item->polyline, items->zoom, items->view, &items->damage);
}

void items_move(struct items *items, struct item *marker, struct vertex to)
{
	struct rect before = bounds_now(items, marker);

	marker->marker.at = to;

	struct rect after = item_bounds(marker, items->zoom);

	/* One that stands can change its depth within a pixel, and its pixels within its box. */
	if (rect_equals(before, after) && !marker->marker.appearance.style.layer)
		return;
	spatial_index_place(&items->index, &marker->entry, after);
	if (rect_overlaps(before, after)) {
		damage_rect(items, rect_hull(before, after));
	} else {
		damage_rect(items, before);
		damage_rect(items, after);
	}
}

void items_set_view(struct items *items, struct rect view, int32_t zoom)
{
	if (zoom != items->zoom) {
		items->is_unindexed = true;
		region_clear(&items->damage);
		polyline_cache_empty(&items->polyline_cache);
	}
	items->view = view;
	items->zoom = zoom;
}

/* Not at each change of zoom, since a pinch paints nothing. */
static void visit(struct items *items, const struct spatial_index_search *search)
{
	struct item *item;

	if (items->is_unindexed) {
		TAILQ_FOREACH(item, &items->all, link)
			spatial_index_place(&items->index, &item->entry,
					    item_bounds(item, items->zoom));
		items->is_unindexed = false;
	}
	spatial_index_search(&items->index, search);
}

static void collect(void *end, struct spatial_index_entry *entry)
{
	*(*(struct item ***)end)++ = CONTAINER_OF(entry, struct item, entry);
}

static size_t gather(struct items *items, struct rect rect)
{
	struct item **end = items->found;

	visit(items, &(struct spatial_index_search){ rect, collect, &end });
	return (size_t)(end - items->found);
}

static bool stands(const struct item *item)
{
	return item->kind == ITEM_MARKER && item->marker.appearance.style.layer;
}

static bool is_in_front(const struct item *a, const struct item *b)
{
	const struct marker *first = &a->marker, *second = &b->marker;

	if (first->appearance.style.layer != second->appearance.style.layer)
		return first->rank > second->rank;
	if (first->depth != second->depth)
		return first->depth > second->depth;
	return first->at.y != second->at.y ? first->at.y > second->at.y : item_is_above(a, b);
}

typedef bool ordering(const struct item *a, const struct item *b);

static int compare(const void *first, const void *second, void *comes_after)
{
	return (*(ordering **)comes_after)(*(struct item *const *)first,
					   *(struct item *const *)second)
		       ? 1
		       : -1;
}

static size_t sort(struct item **found, size_t count, ordering *comes_after)
{
	if (count > FEW) {
		qsort_r(found, count, sizeof(struct item *), compare, &comes_after);
		return count;
	}
	for (size_t i = 1, j; i < count; i++) {
		struct item *item = found[i];

		for (j = i; j > 0 && comes_after(found[j - 1], item); j--)
			found[j] = found[j - 1];
		found[j] = item;
	}
	return count;
}

size_t items_search_floating(struct items *items, struct rect rect)
{
	return items->count ? sort(items->found, gather(items, rect), item_is_above) : 0;
}

static void find_depth(struct marker *marker, const struct map *map)
{
	marker->depth = marker_depth(marker, &map->grid);
	for (marker->rank = 0; map->layers[marker->rank] != marker->appearance.style.layer;)
		marker->rank++;
}

size_t items_search_standing(struct items *items, const struct map *map, struct rect rect)
{
	size_t count = items->standing_count ? gather(items, rect) : 0, kept = 0;

	for (size_t i = 0; i < count; i++) {
		struct item *item = items->found[i];

		if (!stands(item) || !item->marker.appearance.picture)
			continue;
		find_depth(&item->marker, map);
		items->found[kept++] = item;
	}
	return sort(items->found, kept, is_in_front);
}

uint64_t items_animate(struct items *items, uint64_t before, uint64_t time)
{
	size_t count = items->animated_count ? gather(items, items->view) : 0;
	uint64_t next = ANIMATION_NEVER, until;

	for (size_t i = 0; i < count; i++) {
		const struct item *item = items->found[i];
		const struct appearance *appearance = &item->marker.appearance;

		if (item->kind != ITEM_MARKER || !appearance_is_animated(appearance) ||
		    marker_alpha(&item->marker) == 0)
			continue;

		const struct placed_sprite *old =
			artwork_sprite(appearance->picture, before, &until);

		if (artwork_sprite(appearance->picture, time, &until) != old)
			items_damage(items, item);
		next = MIN(next, until);
	}
	return next;
}

struct pick {
	const struct map *map;
	int32_t zoom;
	struct offset pixel;
	const struct item *floating, *standing;
};

static void try_item(struct pick *pick, struct item *item)
{
	bool floats_there = false;

	if (item->kind == ITEM_MARKER && marker_alpha(&item->marker) > 0) {
		struct marker_layout layout = marker_lay_out(&item->marker, pick->zoom);
		bool in_box = rect_holds(layout.box, pick->pixel.x, pick->pixel.y);

		floats_there = rect_holds(layout.label_box, pick->pixel.x, pick->pixel.y) ||
			       (in_box && !stands(item));
		if (in_box && stands(item)) {
			find_depth(&item->marker, pick->map);
			if (!pick->standing || is_in_front(item, pick->standing))
				pick->standing = item;
		}
	} else if (item->kind == ITEM_LINE || item->kind == ITEM_AREA) {
		floats_there = polyline_holds(item->polyline, pick->zoom, pick->pixel);
	}
	if (floats_there && (!pick->floating || item_is_above(item, pick->floating)))
		pick->floating = item;
}

const struct item *items_pick(struct items *items, const struct map *map, int32_t zoom,
			      struct map_point point)
{
	double x = floor(map_point_x(point) * zoom_factor(zoom));
	double y = floor(map_point_y(point) * zoom_factor(zoom));

	if (items->count == 0 || fmax(fabs(x), fabs(y)) >= 1 << 30)
		return NULL;

	struct pick pick = { map, zoom, { (int32_t)x, (int32_t)y }, NULL, NULL };
	struct item *item;

	if (zoom == items->zoom) {
		size_t count =
			gather(items, rect_at(pick.pixel.x, pick.pixel.y, (struct size){ 1, 1 }));

		while (count-- > 0)
			try_item(&pick, items->found[count]);
	} else {
		TAILQ_FOREACH(item, &items->all, link)
			try_item(&pick, item);
	}
	return pick.floating ? pick.floating : pick.standing;
}

const struct item *items_pick_panel(const struct items *items, struct screen_point point)
{
	const struct item *item, *top = NULL;

	TAILQ_FOREACH(item, &items->panels, kind_link) {
		if (rect_holds(item->panel->rect, (int64_t)floor(point.x), (int64_t)floor(point.y)))
			top = item;
	}
	return top;
}
