/* Where a control goes on the screen. */
#pragma once

#include "scene/artwork/artwork.h"

struct anchoring {
	enum anchor anchor;
	/* From the anchor's sides; or to the right of the middle, and below it. */
	struct offset margin;
	bool has_x, has_y; /* else that margin is the usual one for the anchor */
	struct size size;  /* a side of 0 is as the control needs */
};

/* The size that was given, or else what the screen has room for. */
struct size anchoring_room(const struct anchoring *anchoring, struct size screen);

/* For a control that would be of the wanted size, on each side that was not given. */
struct rect anchoring_place(const struct anchoring *anchoring, struct size screen,
			    struct size wanted);
