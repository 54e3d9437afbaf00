/* Finding items by where they are: for painting, for picks and for animation. */
#pragma once

#include "scene/items/store.h"

/*
 * Brings the index and the labels to the frame's zoom. A pinch paints nothing, so it does not need
 * this.
 */
void items_index(struct items *items);

/*
 * After that, these two only read. They search a rectangle of the frame's world pixels, and return
 * how many they put in `found`, which has room for all items. The first finds all, the lowest
 * first. The second finds the markers that stand, by layer and from the back.
 */
size_t items_search(const struct items *items, struct rect rect, const struct item **found);
size_t items_search_standing(const struct items *items, const struct map *map, struct rect rect,
			     uint64_t time, struct standing_sprite *found);

/* Those that are fixed to the screen and draw any of it, the lowest first. */
size_t items_search_on_screen(const struct items *items, struct rect screen,
			      const struct item **found);

/* Damages the animated markers in view that look different by then. Returns the next such time. */
uint64_t items_animate(struct items *items, uint64_t before, uint64_t time);

/* The topmost of those on the map, at a point of it at any zoom. */
const struct item *items_pick(struct items *items, const struct map *map,
			      struct projection projection, struct map_point point);
