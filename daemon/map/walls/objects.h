/* The cells that objects block. */
#pragma once

#include "map/map.h"
#include "map/walls/bitmap.h"

/* Sets their bits, and perhaps some just outside the map. The map has its extent. */
bool objects_block(const struct map *map, struct bitmap walls, struct error *error);
