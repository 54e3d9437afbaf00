/* A picture from another zoom, stretched with no filter: coarse, but quick enough for a pinch. */
#pragma once

#include "gfx/band.h"
#include "gfx/surface.h"
#include "scene/projection.h"

/*
 * What a ring held in another projection, whose origin is turned as the display is. With an empty
 * view, nothing.
 */
struct ring_picture {
	struct surface surface;
	struct rect view;
	struct projection projection;
};

struct zoom_preview {
	const struct ring_picture *picture;
	struct projection projection; /* to show it at */
	uint32_t color;		      /* of what lies round it */
};

/* Each writes world pixels with their top left at `at`: to RAM, or to a display buffer. */
void zoom_preview_draw(const struct surface *to, struct offset at, struct rect rect,
		       const struct zoom_preview *preview);
void zoom_preview_send(const struct surface *to, struct offset at, struct rect rect,
		       const struct zoom_preview *preview, struct band_store *scratch);
