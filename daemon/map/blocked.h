/* Which cells cannot be walked on. */
#pragma once

#include "map/map.h"

/* Once the map's tiles and extent are final. */
bool map_find_blocked(struct map *map, struct error *error);

/* An edit calls the first before it changes those cells, so that the second cannot fail. */
bool map_prepare_blocked(struct map *map, struct rect cells, struct error *error);
void map_refresh_blocked(struct map *map, struct rect cells);

bool map_is_blocked(const struct map *map, struct cell cell);
