/* Painting one band of world pixels, turned as the display is. */
#pragma once

#include "render/paint_context.h"

enum band_parts {
	BAND_MAP = 1 << 0, /* without it, the band already holds the map */
	BAND_ITEMS = 1 << 1,
};

/* `context` is all zeroes. Set its format before it paints. */
void paint_context_init(struct paint_context *context, const struct scene *scene,
			struct mipmap_cache *mipmaps, struct polyline_cache *polylines);

/* False if the deadline came first, which only mipmaps heed. items_index() must have been called.
 */
bool paint_band(struct paint_context *context, const struct canvas *band, enum band_parts parts,
		usec_t deadline);
