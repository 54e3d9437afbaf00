/* Reading an SVG as a map: its picture, which is drawn in tiles, and its shapes as objects. */
#pragma once

#include "map/formats/load.h"

/* Fills an empty map from the SVG at its path. */
bool svg_map_read(struct map *map, const struct map_request *request, const atomic_bool *cancelled,
		  struct error *error);

/* Adds only the objects of the SVG at the map's path, in layers of their own. */
bool svg_read_objects(struct map *map, const atomic_bool *cancelled, struct error *error);
