/*
 * Bringing a display buffer up to date from the ring, with the overlays on top.
 *
 * A buffer lies somewhere in the world, and the display shows the view's part of it. If it is
 * larger than the screen, a scroll needs only the strips that it uncovers, which the display is not
 * showing yet: that is panning. If it is not, each scroll finds it too small and moves it: that is
 * copying.
 */
#pragma once

#include "output/output.h"
#include "render/overlays.h"
#include "render/paint_threads.h"
#include "render/ring.h"
#include "render/valid_region.h"

/* What a display buffer holds. */
struct buffer_state {
	struct rect place; /* in world pixels */
	struct valid_region valid;
	struct overlay_state {
		struct rect rect; /* in world pixels */
		uint64_t version;
	} overlay_states[OVERLAY_COUNT]; /* where each overlay was drawn into it */
	int patch_count;		 /* among those */
};

/* All zeroes knows nothing of the buffers. */
struct presenter {
	struct buffer_state buffers[OUTPUT_BUFFERS];
	int front;			/* the buffer on display */
	struct rect shown;		/* the world pixels that the display shows of it */
	struct region changes, missing; /* what the front buffer lacks, and the other */
};

/* What is to be shown. */
struct picture {
	struct rect view;
	const struct ring *ring;
	const struct zoom_preview *preview; /* if the ring has nothing, and this is to be shown */
	const struct overlays *overlays;
	bool is_composited_late; /* the ring lacks what floats in it */
	struct paint_context *paint;
	struct paint_threads *threads; /* if they have just painted, and so may as well copy */
};

/*
 * Starts a frame in which these world pixels have changed, and any outside the view may have.
 * Returns whether the display shows something else than the picture.
 */
bool presenter_compare(struct presenter *presenter, const struct picture *picture,
		       const struct region *damage);

/*
 * Then writes what the next flip needs, and returns the number of pixels that took. No flip may be
 * under way. The flip's damage lasts until the next frame.
 */
uint64_t presenter_write(struct presenter *presenter, const struct picture *picture,
			 const struct output *output, struct flip *flip);
