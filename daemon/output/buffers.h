/* Provides a display output's buffers: from a card, else from RAM, else none at all. */
#pragma once

#include "output/drm/scanout.h"
#include "output/fbdev.h"

/* Keeps the output's fields up to date. Without a card, they keep the last display's values. */
struct buffers {
	struct output *output;
	const struct output_config *config;
	const struct pixel_format *format;
	/* At most one of these; neither while it is detached. */
	struct scanout *scanout;
	struct fbdev *fbdev;
	struct error copy_reason; /* the last logged reason for not panning */
};

void buffers_init(struct buffers *buffers, struct output *output,
		  const struct output_config *config);
void buffers_release(struct buffers *buffers);

/* These three free the old buffers first, because a small board has no memory for both pairs. */
bool buffers_use_ram(struct buffers *buffers, struct error *error);
/* Takes over the scanout and starts it. If it fails, use RAM. */
bool buffers_use_scanout(struct buffers *buffers, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error);

/* The same for a framebuffer. */
bool buffers_use_fbdev(struct buffers *buffers, struct fbdev *fbdev, struct error *error);

/*
 * After a commit was refused, changes to buffers that ask less: with no margin, or if the card
 * lacks memory, smaller. `error` comes in as the refusal. If it fails, use RAM.
 */
bool buffers_step_down(struct buffers *buffers, struct error *error);
