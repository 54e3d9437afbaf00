/* The lie of the land before anything is built: the coast, the bay, the river and the woods. */
#pragma once

#include "demo/town_layout.h"

/* Gives every site its water, shore or grass. */
void island_shape(struct town_layout *town);

/* Ripples, and now and then a sail, so that a scroll shows even out there. */
struct site island_open_sea(int x, int y);

/* The symbol of what grows wild there, or 0. */
char island_growth(int x, int y);
