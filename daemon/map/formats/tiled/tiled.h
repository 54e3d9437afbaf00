/* Reading the files that Tiled saves. */
#pragma once

#include "map/map.h"

/* Fills an empty map from the file at its path, and from the files that it names. */
bool tiled_read(struct map *map, const atomic_bool *cancelled, struct error *error);

/* Reads a tileset's own file into the map's pool. It has no gids yet. It needs its sheet. */
struct tileset *tiled_read_tileset(struct map *map, const char *path, const atomic_bool *cancelled,
				   struct error *error);
