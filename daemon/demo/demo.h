/* The built-in town. */
#pragma once

#include "map/map.h"

/* The layer of all that stands, and a figure to walk among it, which is on no cell. */
#define DEMO_ACTORS 2
#define DEMO_HERO_GID 20000

/* The same town every time, drawn by code in that layout. */
struct map *demo_create(struct budget *budget, enum layout layout, struct error *error);
