/*
 * Painting the scene, a band at a time. It only reads the scene, and writes to a context, so
 * threads with contexts of their own can paint at the same time.
 */
#pragma once

#include "protocol/wire.h"
#include "scene/scene.h"

/* It is large, but touches only as much memory as it needs. */
struct paint_context {
	const struct scene *scene;
	struct mipmap_cache *mipmaps;
	struct drawing_cache *drawings;
	const struct tile_cache *tiles;	   /* needed only for a pyramid */
	const struct pixel_format *format; /* of the display */
	usec_t (*clock)(void);		   /* for deadlines */
	int thread;			   /* 0 for the loop's, and from 1 for its helpers' */

	bool has_made_mipmap;  /* for the band in hand, so that the next try gets further */
	bool is_pending;       /* the band in hand lacks something that a job is making */
	struct region pending; /* the world pixels of all such bands */

	/* For a band as the display has it; upright; before it is scaled; for a mipmap's; and for
	 * one layer of that. */
	struct band_store band, upright, unscaled, unreduced, layer;
	uint8_t coverage[BAND_PIXELS]; /* of that layer's pixels: see reduced_tiles.c */
	const struct item *items[WIRE_MAX_ITEMS];
	struct standing_sprite standing[WIRE_MAX_ITEMS];
};

enum band_parts {
	BAND_RING = 1 << 0, /* the map and all items but the late ones; else the band holds those */
	BAND_LATE = 1 << 1, /* see late_composite.h */
};

/* `context` is all zeroes. Set its format before it paints. */
void paint_context_init(struct paint_context *context, const struct scene *scene,
			struct mipmap_cache *mipmaps, struct drawing_cache *drawings);

/*
 * Paints a band of world pixels, turned as the display is, after items_index(). False if the
 * deadline came first, which only mipmaps heed.
 */
bool paint_band(struct paint_context *context, const struct canvas *band, enum band_parts parts,
		usec_t deadline);

/*
 * From mipmaps, a canvas is at most this large. One that runs out of time is begun again, which
 * gets further only if all the chunks under it are still kept.
 */
#define MIPMAP_BAND ((struct size){ 256, 64 })

/* Fills a canvas of world pixels. Only with mipmaps can the deadline come first: then, false. */
bool paint_zoomed_map(struct paint_context *context, const struct canvas *canvas, usec_t deadline);

/* Draws what floats over a band of world pixels. */
void paint_items(struct paint_context *context, const struct canvas *canvas, enum band_parts parts);
