/* Paints a rectangle of the ring, band by band, on as many cores as it is worth. */
#pragma once

#include "render/paint_threads.h"
#include "render/ring.h"

struct ring_paint {
	const struct ring *ring;
	struct paint_context *context;
	struct paint_threads *threads; /* or NULL */
	usec_t deadline;
	struct region *left;	/* gets what there was no time for */
	struct region *changed; /* gets the rest */
};

/* Returns the area painted. */
uint64_t paint_ring(const struct ring_paint *paint, struct rect rect);
