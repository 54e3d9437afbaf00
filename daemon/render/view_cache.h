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

struct easel {
	struct ring ring;
	struct rect view;
	bool is_bypassed; /* all of the view is rough, so the ring was left with nothing */
	int32_t zoom;
	struct kept sharp;
	struct region changed; /* by the last update, of what the ring had before */

	/* The picture from before the zoom changed, for as long as any of it is still needed. */
	struct ring_picture backdrop;
	struct stretching rough; /* how it fills in */
	usec_t stretch_time;	 /* of a whole view, which tells how fast the machine is */
	/* Damage that waits until the rest is sharp, or it could keep that from ever happening. */
	struct region deferred;

	struct crowd crowd;
	struct region dirty;
	struct lens lens;
	struct band_store scratch, upright;
};

/* `easel` is all zeroes. */
void easel_init(struct easel *easel, struct budget *budget);

/* Makes the ring, unless there is one. False without memory. */
bool easel_prepare(struct easel *easel, const struct pixel_format *format, struct size size);

/* Frees its pictures. It can be prepared again. */
void easel_clear(struct easel *easel);

/* Takes up the scene's damage, and returns the number of pixels that it painted. */
uint64_t easel_update(struct easel *easel, struct scene *scene);

static inline bool easel_is_sharp(const struct easel *easel)
{
	return easel->sharp.stale.count == 0;
}
