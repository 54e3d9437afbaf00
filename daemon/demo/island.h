/* The island's natural features: the coast, the bay, the river and the woods. */
#pragma once

#include "demo/town_layout.h"

/* Gives every site its water, shore or grass. */
void island_shape(struct town_layout *town);

/* The open sea has ripples and a few boats, so that scrolling is visible there too. */
struct site island_open_sea(int x, int y);

/* The symbol of what grows wild there, or 0. */
char island_growth(int x, int y);
