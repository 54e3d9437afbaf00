/* What is behind a display output's buffers: a card, RAM, or for want of both nothing. */
#pragma once

#include "output/drm/scanout.h"

/* It keeps the output's fields true. Without a card, they stay those of the last display. */
struct buffers {
	struct output *output;
	enum present present;
	const struct pixel_format *format;
	struct scanout *scanout; /* NULL while detached */
	struct error
		copy_reason; /* the last reason for copying instead of panning that was logged */
};

void buffers_init(struct buffers *buffers, struct output *output,
		  const struct output_config *config);
void buffers_release(struct buffers *buffers);

/* These two let go of the old buffers first, as a small board has no room for both pairs. */
bool buffers_use_ram(struct buffers *buffers, struct error *error);
/* Takes over the scanout and starts it. If it fails, use RAM. */
bool buffers_use_scanout(struct buffers *buffers, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error);

/* Changes to buffers with no margin. `error` comes in as the reason. If it fails, use RAM. */
bool buffers_stop_panning(struct buffers *buffers, struct error *error);
