/* What stands where on the island, in cells east and south of the fountain, for every grid. */
#pragma once

#include "demo/ground.h"
#include "map/map.h"

/* Beyond this there is only sea. */
#define ISLAND_REACH 40

struct site {
	struct ground ground;
	char symbol; /* of the catalog entry that covers it, or 0 */
	bool anchor; /* that entry's tile goes here */
};

struct town_layout {
	struct site sites[2 * ISLAND_REACH][2 * ISLAND_REACH];
};

/* `town` must be all zeroes. */
void town_lay_out(struct town_layout *town);

struct site town_site(const struct town_layout *town, int x, int y);

/* island.c */

/* Gives every site its water, shore or grass. */
void island_shape(struct town_layout *town);

/* The open sea has ripples and a few boats, so that scrolling is visible there too. */
struct site island_open_sea(int x, int y);

/* The symbol of what grows wild there, or 0. */
char island_growth(int x, int y);

/* places.c */

/* Adds a layer of objects. `middle` is the fountain's cell. */
bool places_add(struct map *map, const struct projection *view, struct cell middle,
		struct error *error);
