#include "scene/items/query.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* Up to this many are sorted by insertion, which is quicker than calling qsort(). */
#define FEW 16

static void index_at(struct items *items, struct projection projection)
{
	struct item *item;

	if (projections_equal(items->indexed_in, projection))
		return;
	TAILQ_FOREACH(item, &items->all, link) {
		if (!(item->traits & ITEM_ON_SCREEN))
			spatial_index_place(&items->index, &item->entry,
					    item->kind->bounds(&item->content, projection));
	}
	items->indexed_in = projection;
}

void items_index(struct items *items)
{
	index_at(items, items->projection);
	declutter_before_painting(items);
}

static void visit(const struct items *items, struct rect rect,
		  void (*visitor)(void *data, struct spatial_index_entry *entry), void *data)
{
	assert(projections_equal(items->indexed_in, items->projection));
	spatial_index_search(&items->index, &(struct spatial_index_search){ rect, visitor, data });
}

static const struct item *item_of(const struct spatial_index_entry *entry)
{
	return CONTAINER_OF(entry, const struct item, entry);
}

static void collect(void *end, struct spatial_index_entry *entry)
{
	*(*(const struct item ***)end)++ = item_of(entry);
}

static int from_the_lowest(const void *a, const void *b)
{
	return item_is_above(*(const struct item *const *)a, *(const struct item *const *)b) ? 1
											     : -1;
}

static size_t sort(const struct item **found, size_t count)
{
	if (count > FEW)
		qsort(found, count, sizeof(struct item *), from_the_lowest);
	for (size_t i = 1, j; count <= FEW && i < count; i++) {
		const struct item *item = found[i];

		for (j = i; j > 0 && item_is_above(found[j - 1], item); j--)
			found[j] = found[j - 1];
		found[j] = item;
	}
	return count;
}

size_t items_search(const struct items *items, struct rect rect, const struct item **found)
{
	const struct item **end = found;

	visit(items, rect, collect, &end);
	return sort(found, (size_t)(end - found));
}

size_t items_search_on_screen(const struct items *items, struct rect screen,
			      const struct item **found)
{
	const struct item *item;
	size_t count = 0;

	TAILQ_FOREACH(item, &items->on_screen, other_link) {
		found[count] = item;
		count += rect_overlaps(item->kind->bounds(&item->content, UNZOOMED), screen);
	}
	return sort(found, count);
}

static bool has_standing_picture(const struct item *item)
{
	return item->traits & ITEM_STANDS && item->marker.picture;
}

static struct standing_sprite standing_of(const struct item *item, const struct map *map,
					  uint64_t time)
{
	struct standing_sprite sprite = marker_standing(&item->marker, map, time);

	sprite.owner = item;
	return sprite;
}

static int from_the_back(const void *first, const void *second)
{
	const struct standing_sprite *a = first, *b = second;
	const struct item *owner_a = a->owner, *owner_b = b->owner;

	if (a->layer != b->layer)
		return a->layer->index > b->layer->index ? 1 : -1;
	if (a->depth != b->depth)
		return a->depth > b->depth ? 1 : -1;
	if (owner_a->marker.at.y != owner_b->marker.at.y)
		return owner_a->marker.at.y > owner_b->marker.at.y ? 1 : -1;
	return item_is_above(owner_a, owner_b) ? 1 : -1;
}

struct standing_search {
	const struct map *map;
	uint64_t time;
	struct standing_sprite *found;
	size_t count;
};

static void collect_standing(void *data, struct spatial_index_entry *entry)
{
	struct standing_search *search = data;

	if (has_standing_picture(item_of(entry)))
		search->found[search->count++] =
			standing_of(item_of(entry), search->map, search->time);
}

size_t items_search_standing(const struct items *items, const struct map *map, struct rect rect,
			     uint64_t time, struct standing_sprite *found)
{
	struct standing_search search = { map, time, found, 0 };

	if (items->standing_count == 0)
		return 0;
	visit(items, rect, collect_standing, &search);
	qsort(found, search.count, sizeof(*found), from_the_back);
	return search.count;
}

struct animation_step {
	struct items *items;
	uint64_t before, time, next;
};

static void animate(void *data, struct spatial_index_entry *entry)
{
	struct animation_step *step = data;
	const struct item *item = item_of(entry);
	uint64_t until;

	if (!(item->traits & ITEM_ANIMATED) || marker_alpha(&item->marker) == 0)
		return;

	const struct placed_sprite *old =
		artwork_sprite(item->marker.picture, step->before, &until);

	if (artwork_sprite(item->marker.picture, step->time, &until) != old)
		items_damage(step->items, item);
	step->next = MIN(step->next, until);
}

uint64_t items_animate(struct items *items, uint64_t before, uint64_t time)
{
	struct animation_step step = { items, before, time, ANIMATION_NEVER };

	if (items->animated_count > 0) {
		items_index(items);
		visit(items, items->view, animate, &step);
	}
	return step.next;
}

struct pick {
	const struct map *map;
	struct projection projection;
	struct offset pixel;
	bool has_labels_on_top;
	const struct item *label, *floating;
	struct standing_sprite standing;
};

static bool label_holds(const struct item *item, const struct pick *pick)
{
	return item->kind == &marker_kind
		       ? marker_label_holds(&item->marker, pick->projection, pick->pixel)
		       : item->traits & ITEM_HAS_LABELS &&
				 item->kind->holds(&item->content, pick->projection, pick->pixel);
}

static void try_item(void *data, struct spatial_index_entry *entry)
{
	const struct item *item = item_of(entry);
	struct pick *pick = data;

	if (pick->has_labels_on_top && (!pick->label || item_is_above(item, pick->label)) &&
	    label_holds(item, pick))
		pick->label = item;
	if ((!pick->floating || item_is_above(item, pick->floating)) &&
	    item->kind->holds(&item->content, pick->projection, pick->pixel))
		pick->floating = item;
	if (!has_standing_picture(item) || marker_alpha(&item->marker) == 0 ||
	    !rect_holds(marker_lay_out(&item->marker, pick->projection).box, pick->pixel.x,
			pick->pixel.y))
		return;

	struct standing_sprite sprite = standing_of(item, pick->map, 0);

	if (!pick->standing.owner || from_the_back(&sprite, &pick->standing) > 0)
		pick->standing = sprite;
}

const struct item *items_pick(struct items *items, const struct map *map,
			      struct projection projection, struct map_point point)
{
	struct vertex at = project(projection, vertex_of(point));

	if (items->count == 0)
		return NULL;
	/* A place can be much further from the view than 32 bits reach. */
	if (fmax(fabs(at.x), fabs(at.y)) > 1.5 * WORLD_REACH) {
		projection.origin.x += floor(at.x);
		projection.origin.y += floor(at.y);
		at = (struct vertex){ 0, 0 };
	}

	struct pick pick = { map, projection,
			     .pixel = { (int32_t)floor(at.x), (int32_t)floor(at.y) },
			     items->declutter.is_on };
	struct rect pixel = rect_at(pick.pixel.x, pick.pixel.y, (struct size){ 1, 1 });

	index_at(items, projection);
	spatial_index_search(&items->index,
			     &(struct spatial_index_search){ pixel, try_item, &pick });
	return pick.label ? pick.label : pick.floating ? pick.floating : pick.standing.owner;
}
