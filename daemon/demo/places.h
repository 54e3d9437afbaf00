/* The town's named places. */
#pragma once

#include "demo/projection.h"
#include "map/map.h"

/* Adds a layer of objects. `middle` is the fountain's cell. */
bool places_add(struct map *map, const struct projection *view, struct cell middle,
		struct error *error);
