/* An empty map, for a client to fill. */
#pragma once

#include "map/formats/load.h"

/* Gives an empty map the request's grid, the tiles of the file at its path, and two layers. */
bool empty_map_read(struct map *map, const struct map_request *request,
		    const atomic_bool *cancelled, struct error *error);
