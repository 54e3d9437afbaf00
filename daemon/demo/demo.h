/* The built-in town. */
#pragma once

#include "map/map.h"

/* The layer of all upright tiles, and the gid of the hero, who is not on any cell. */
#define DEMO_ACTORS 2
#define DEMO_HERO_GID 20000

/* The same town every time, drawn by code in that layout. */
struct map *demo_create(struct budget *budget, enum layout layout, struct error *error);
