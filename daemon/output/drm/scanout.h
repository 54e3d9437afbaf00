/* A display that we hold: its card, its buffers, and the flip that is under way. */
#pragma once

#include "output/drm/commit.h"
#include "output/drm/dumb.h"

struct scanout_listener {
	/* A queued flip is complete. `vblank` is its time, or 0 if the driver did not await one. */
	void (*flipped)(void *data, usec_t vblank);
	/* The card no longer answers. The scanout may be destroyed from here. */
	void (*broken)(void *data);
	void *data;
};

struct scanout {
	struct card *card;
	struct commit_target target;
	struct dumb_buffer buffers[OUTPUT_BUFFERS];
	drmModeCrtc *found; /* what the display showed before */
	sd_event_source *events;
	struct scanout_listener listener;
	unsigned int sequence; /* the vblank count at the last flip */
};

/*
 * Takes a built-in panel, or else the first display, on any card, that suits the config. It has no
 * buffers yet, and still shows what it did. The error is ERROR_NOT_NOW if another program holds the
 * display.
 */
struct scanout *scanout_find(const struct output_config *config, struct error *error);

/*
 * Replaces the buffers, or leaves none. No flip may be under way. Removing one that is on display
 * turns the display off, so the next flip sets the mode.
 */
bool scanout_make_buffers(struct scanout *scanout, struct size size, struct error *error);

/* After this, the buffers can be flipped to. */
bool scanout_start(struct scanout *scanout, sd_event *loop, const struct scanout_listener *listener,
		   struct error *error);

enum commit_result scanout_flip(struct scanout *scanout, const struct flip *flip, bool dark,
				struct error *error);

/* Puts back what the display showed, and leaves the card to the next master. */
void scanout_destroy(struct scanout *scanout);
