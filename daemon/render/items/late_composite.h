/*
 * Telling when a crowd of markers is on the move. It is then cheaper to keep the bare map in the
 * ring, and to draw all that floats on the way to the display, than to paint the tiles under each
 * marker again. For a few markers, or still ones, it is not: each scroll would draw them again.
 */
#pragma once

#include "gfx/surface.h"
#include "scene/scene.h"

/* All zeroes is no crowd. */
struct late_composite {
	bool is_on; /* what floats is not in the ring */
	int streak; /* of frames that spoke for the other way */
};

/*
 * Once a frame, before the items' damage is taken. Returns whether `is_on` has changed. While
 * a picture from before is being stretched, it does so only if it must.
 */
bool late_composite_update(struct late_composite *late_composite, const struct scene *scene,
			   const struct surface *ring, bool is_stretching);
