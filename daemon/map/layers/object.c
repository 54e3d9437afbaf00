/* A layer of objects, of which tiles and texts are drawn. */
#include "map/layers/paint.h"

static void object_visit(const struct map *map, const struct layer *layer, struct rect rect,
			 tile_visitor *visit, void *data)
{
	struct object_search search;

	object_search_start(&search, &layer->objects, rect);
	for (const struct object *object; (object = object_search_next(&search));) {
		struct tile_visit found = { object->placed, object->foot,
					    .depth = (int32_t)object->order };

		if (object->placed)
			visit_if_within(rect, &found, visit, data);
	}
}

static void approximate_object(void *to, const struct tile_visit *found)
{
	approximation_add(to, found->placed, found->foot, (struct size){ 0, 0 });
}

static void approximate(struct approximation *to, struct rect rect)
{
	const struct map *map = to->paint->map;

	object_visit(map, to->paint->layer, rect_intersection(rect, map->drawn_bounds),
		     approximate_object, to);
}

static enum paint_status object_paint(const struct layer_paint *paint)
{
	return paint_placed_tiles(paint, approximate);
}

static struct rect object_bounds(const struct layer *layer)
{
	struct rect bounds = { 0 };

	for (size_t i = 0; i < layer->objects.count; i++)
		bounds = rect_hull(bounds, layer->objects.all[i]->bounds);
	return bounds;
}

static enum layer_content object_content(const struct map *map, const struct layer *layer,
					 struct rect rect)
{
	struct object_search search;

	object_search_start(&search, &layer->objects, rect);
	for (const struct object *object; (object = object_search_next(&search));) {
		if (object->placed)
			return CONTENT_DETAIL;
	}
	return CONTENT_NONE;
}

/* How many objects come before a foot with this y, if they are in order from the top. */
static size_t count_above(const struct object_index *objects, int32_t y)
{
	size_t low = 0, high = objects->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (objects->all[middle]->foot.y <= y)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * Objects are not in order from the top on an isometric map, or when they go by the file's. So
 * those that the sprite overlaps decide: it comes after the higher ones, unless a lower one comes
 * first.
 */
static int32_t object_depth(const struct map *map, const struct standing_sprite *sprite,
			    struct vertex at)
{
	const struct object_index *objects = &sprite->layer->objects;
	size_t before = count_above(objects, sprite->foot.y);
	struct object_search search;

	object_search_start(&search, objects, sprite->box);
	for (const struct object *object; (object = object_search_next(&search));) {
		if (!object->placed)
			continue;
		if (object->foot.y > sprite->foot.y)
			return (int32_t)MIN(before, object->order) - 1;
		before = MAX(before, object->order + 1);
	}
	return (int32_t)before - 1;
}

LAYER_KIND(object);
