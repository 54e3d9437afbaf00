/*
 * Keeps the ring showing the view. From here on, world pixels are turned as the panel is.
 *
 * What cannot be painted in time is left rough: after a change of zoom, the last sharp picture
 * stretched. Later frames sharpen it, a few milliseconds each.
 */
#pragma once

#include "render/items/late_composite.h"
#include "render/map/zoom.h"
#include "render/ring.h"
#include "render/valid_region.h"

struct view_cache {
	struct ring ring;
	struct rect view;
	bool is_bypassed; /* all of the view is rough, so the ring was left with nothing */
	int32_t zoom;
	struct valid_region sharp;
	struct region changed; /* by the last update, of what the ring had before */

	/* The picture from before the zoom changed, for as long as any of it is still needed. */
	struct ring_picture previous_frame;
	struct zoom_preview rough; /* how it fills in */
	usec_t stretch_time;	   /* of a whole view, which tells how fast the machine is */
	/* Damage that waits until the rest is sharp, or it could keep that from ever happening. */
	struct region deferred;

	struct late_composite late_composite;
	struct region dirty;
	struct lens lens;
	struct band_store scratch, upright;
};

/* `easel` is all zeroes. */
void view_cache_init(struct view_cache *cache, struct budget *budget);

/* Makes the ring, unless there is one. False without memory. */
bool view_cache_prepare(struct view_cache *cache, const struct pixel_format *format,
			struct size size);

/* Frees its pictures. It can be prepared again. */
void view_cache_clear(struct view_cache *cache);

/* Takes up the scene's damage, and returns the number of pixels that it painted. */
uint64_t view_cache_update(struct view_cache *cache, struct scene *scene);

static inline bool view_cache_is_sharp(const struct view_cache *cache)
{
	return cache->sharp.stale.count == 0;
}
