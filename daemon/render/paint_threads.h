/*
 * Painting on all cores at once. Each thread has a context of its own, and a pixel is the same
 * whichever paints it.
 */
#pragma once

#include "base/jobs.h"
#include "render/paint_band.h"

/* Waking a thread is worth it from this many pixels: about a quarter of a millisecond. */
#define SHARED_PIXELS (300 * 1000)

struct paint_threads {
	struct jobs *jobs;
	int helper_count;
	struct paint_context *helpers[JOBS_MAX_THREADS - 1]; /* each is made when first needed */
};

typedef void paint_work(void *data, struct paint_context *context);

/* There is a thread for each core, or as many as $TILEPAN_THREADS says. */
void paint_threads_init(struct paint_threads *threads, struct jobs *jobs);
void paint_threads_clear(struct paint_threads *threads);

/*
 * Calls `work` with that context, and on each other core that is free with one like it. With no
 * threads, there is only the first.
 */
void paint_threads_run(struct paint_threads *threads, struct paint_context *context,
		       paint_work *work, void *data);
