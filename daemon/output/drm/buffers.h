/* What is behind a display output's buffers: a card, RAM, or for want of both nothing. */
#pragma once

#include "output/drm/scanout.h"

/* It keeps the output's fields true. Without a card, they stay those of the last display. */
struct backing {
	struct output *output;
	enum present present;
	const struct pixel_format *format;
	struct scanout *scanout; /* NULL while detached */
	struct error excuse; /* the last reason for copying instead of panning that was logged */
};

void backing_init(struct backing *backing, struct output *output,
		  const struct output_config *config);
void backing_release(struct backing *backing);

/* These two let go of the old buffers first, as a small board has no room for both pairs. */
bool backing_use_ram(struct backing *backing, struct error *error);
/* Takes over the scanout and starts it. If it fails, use RAM. */
bool backing_use_scanout(struct backing *backing, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error);

/* Changes to buffers with no margin. `error` comes in as the reason. If it fails, use RAM. */
bool backing_stop_panning(struct backing *backing, struct error *error);
