/* Provides a display output's buffers: from a card, else from RAM, else none at all. */
#pragma once

#include "output/drm/scanout.h"

/* Keeps the output's fields up to date. Without a card, they keep the last display's values. */
struct buffers {
	struct output *output;
	enum present present;
	const struct pixel_format *format;
	struct scanout *scanout;  /* NULL while detached */
	struct error copy_reason; /* the last logged reason for not panning */
};

void buffers_init(struct buffers *buffers, struct output *output,
		  const struct output_config *config);
void buffers_release(struct buffers *buffers);

/* These two free the old buffers first, because a small board has no memory for both pairs. */
bool buffers_use_ram(struct buffers *buffers, struct error *error);
/* Takes over the scanout and starts it. If it fails, use RAM. */
bool buffers_use_scanout(struct buffers *buffers, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error);

/* Changes to buffers with no margin. `error` comes in as the reason. If it fails, use RAM. */
bool buffers_stop_panning(struct buffers *buffers, struct error *error);
