#include "scene/items/controls.h"

/* It has no place on the map. */
struct box control_extent(const void *content)
{
	return NO_BOX;
}

void control_rescale(void *content, double factor)
{
}

int control_floor(const void *content)
{
	return EVERY_FLOOR;
}

void control_show_floor(void *content, int floor_id)
{
}

struct rect control_bounds(const void *content, struct projection projection)
{
	return *(const struct rect *)content;
}

void control_damage(const void *content, struct projection projection, struct rect view,
		    struct region *damage)
{
	region_add(damage, control_bounds(content, projection));
}

bool control_holds(const void *content, struct projection projection, struct offset pixel)
{
	return rect_holds(control_bounds(content, projection), pixel.x, pixel.y);
}

struct item *controls_pick(const struct items *items, struct screen_point point)
{
	struct item *item, *top = NULL;

	TAILQ_FOREACH(item, &items->on_screen, other_link) {
		if (!(item->traits & ITEM_PASSIVE) &&
		    control_holds(&item->content, UNZOOMED, screen_pixel(point)) &&
		    (!top || item_is_above(item, top)))
			top = item;
	}
	return top;
}

struct item *controls_topmost(const struct items *items, const struct item_kind *kind)
{
	struct item *item, *top = NULL;

	TAILQ_FOREACH(item, &items->on_screen, other_link) {
		if (item->kind == kind && (!top || item_is_above(item, top)))
			top = item;
	}
	return top;
}

/* Those that update are at the head of the list. */
unsigned controls_update(struct items *items, const struct item_context *context, usec_t time)
{
	unsigned all = 0;

	for (struct item *item = TAILQ_FIRST(&items->on_screen);
	     item && item->traits & ITEM_UPDATES; item = TAILQ_NEXT(item, other_link)) {
		unsigned state = item->kind->control->update(&item->content, context, time);

		if (state & CONTROL_CHANGED)
			items_damage(items, item);
		all |= state;
	}
	return all;
}

bool control_is_pressed(const struct item_painter *painter, const void *content, uint64_t part)
{
	const struct press *press;

	LIST_FOREACH(press, &painter->items->presses, link) {
		if (&press->item->content == content && press->part == part && press->is_shown)
			return true;
	}
	return false;
}
