/* Keeps the ring showing the view. From here on, world pixels are turned as the display is. */
#pragma once

#include "render/items/late_composite.h"
#include "render/paint_threads.h"
#include "render/refine.h"
#include "render/ring.h"
#include "render/valid_region.h"

/* Starts as { .paint, .threads }. */
struct view_cache {
	struct paint_context *paint;
	struct paint_threads *threads; /* or NULL */
	struct ring ring;
	struct rect view;
	struct projection projection;
	struct valid_region sharp;
	struct region changed; /* by the last update */
	struct region refined; /* the same since then, which the next update adds to that */

	struct refine refine;
	/* From before the zoom changed, for as long as any of it is still needed. */
	struct ring_picture previous_frame;
	struct zoom_preview preview;
	/* Damage that waits until the rest is sharp, or it could keep that from ever happening. */
	struct region deferred;
	struct region edits; /* the same in map pixels, which are kept from the mipmaps too */
	uint64_t undeferred_serial; /* of the last change of the scene that is in neither */
	/* The last update had all of the scene sharp as it was at this serial; or it had not. */
	uint64_t sharp_serial;
	bool was_sharp;

	struct region arrivals;	   /* of a pyramid's tiles, since the last update; not turned */
	struct region item_damage; /* which is painted ahead of a map that is not yet sharp */
	struct late_composite late;

	struct region missing;
};

/* Makes the ring, unless there is one. False without memory. */
bool view_cache_prepare(struct view_cache *cache, const struct pixel_format *format,
			struct size size);

/* Frees its pictures. It can be prepared again. */
void view_cache_clear(struct view_cache *cache);

/* Takes the scene's damage, and then paints. Returns the number of pixels painted. */
uint64_t view_cache_update(struct view_cache *cache, struct scene *scene, usec_t now);

/* Between two updates, and while the scene is as the first one left it: goes on making it sharp. */
bool view_cache_can_refine(const struct view_cache *cache, usec_t now);
uint64_t view_cache_refine(struct view_cache *cache, usec_t deadline);
