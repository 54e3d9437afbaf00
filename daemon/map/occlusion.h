/* Finds the tiles that hide everything under their cell, so that it need not be painted. */
#pragma once

#include "map/map.h"

/* Sets `covers_cell` and `keeps_to_cell` of the new placed tiles. The grid must be final. */
bool layer_find_covers(struct map *map, struct layer *layer, struct error *error);

static inline bool layer_can_cover(const struct layer *layer)
{
	return layer->has_covers && layer_alpha(layer) == 255;
}

/* Whether the layer's tiles, drawn solid, hide every pixel of the rectangle. */
bool layer_covers(const struct map *map, const struct layer *layer, struct rect rect);
