/* The cells whose centres a tile's collision shapes cover, where the tile is drawn. */
#pragma once

#include "map/walls/raster.h"

/* `foot` is in map pixels. A cell may be visited more than once. */
bool tile_shapes_cover(struct raster *raster, const struct tile *tile,
		       const struct tile_transform *transform, struct vertex foot,
		       span_visitor *visit, void *data);
