/*
 * What a frame does about pixels that are not sharp. After a change of zoom, the previous frame is
 * stretched as a preview, and later frames refine that, a few milliseconds each. This only decides:
 * it reads no clock and paints nothing.
 */
#pragma once

#include "base/clock.h"
#include "scene/projection.h"

/* Where a frame leaves the view. */
enum refine_state {
	REFINE_SHARP,
	REFINE_WAITING,	   /* as sharp as it can be until a job ends, so it needs no frames */
	REFINE_STRETCHING, /* all preview, which goes straight to the display: the ring is empty */
	REFINE_PARTIAL,	   /* the ring holds it, sharp in part, and the next frame goes on */
};

/* All zeroes is sharp. */
struct refine {
	enum refine_state state;
	usec_t stretch_time; /* of a whole view, which tells how fast the machine is */
};

/* What a frame starts with. Rectangles are in world pixels. */
struct refine_input {
	struct rect view, filled;  /* what is to be shown, and what the ring has any pixels for */
	struct rect previous_view; /* in its own world; empty if there is no previous frame */
	struct projection from_previous;
	bool is_zooming, is_gliding; /* the zoom will go on changing; and not by fingers */
	bool uses_mipmaps, is_large_map;
};

struct refine_plan {
	struct rect spared; /* is left to the preview */
	usec_t deadline;    /* for painting the rest */
};

struct refine_plan refine_plan(const struct refine *refine, const struct refine_input *input,
			       usec_t now);

/* After the frame has painted that many pixels of the plan. */
void refine_painted(struct refine *refine, const struct refine_input *input, uint64_t painted,
		    bool is_sharp);

/* At the frame's end: whether any of the view lacks what a job is making. */
void refine_set_pending(struct refine *refine, bool is_pending);

static inline bool refine_needs_frames(const struct refine *refine)
{
	return refine->state == REFINE_STRETCHING || refine->state == REFINE_PARTIAL;
}
