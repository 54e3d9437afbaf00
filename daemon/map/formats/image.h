/* A picture as a map, for sites that have only a floor plan. */
#pragma once

#include "map/map.h"

/* Fills an empty map from the image at its path: one layer, on square cells that cover it. */
bool image_map_read(struct map *map, struct error *error);
