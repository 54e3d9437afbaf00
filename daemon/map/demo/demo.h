/* The built-in town. */
#pragma once

#include "map/map.h"

/* The same town every time, drawn by code in that layout. */
struct map *demo_create(struct budget *budget, enum layout layout, struct error *error);
