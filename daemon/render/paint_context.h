/*
 * All that one painting thread writes to, but for its canvas. Painting only reads the scene, so
 * threads with contexts and caches of their own can paint it at the same time.
 */
#pragma once

#include "protocol/wire.h"
#include "scene/scene.h"

/* It is large, but touches only as much memory as it needs. */
struct paint_context {
	const struct scene *scene;
	struct mipmap_cache *mipmaps;
	struct polyline_cache *polylines;
	const struct pixel_format *format; /* of the display */
	usec_t (*clock)(void);		   /* for deadlines */

	bool is_pending;       /* the band in hand lacks something that a job is making */
	struct region pending; /* the world pixels of all such bands */

	/* For a band as the display has it; upright; before it is scaled; and for a mipmap's. */
	struct band_store band, upright, unscaled, unreduced;
	const struct item *items[WIRE_MAX_ITEMS];
	struct standing_sprite standing[WIRE_MAX_ITEMS];
};
