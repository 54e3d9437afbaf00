/* Putting a framebuffer on a display, by an atomic commit or by the legacy calls. */
#pragma once

#include "output/drm/pipeline.h"

/* A pipeline in use. Start it with `card` and `pipeline`, and zeroes. */
struct commit_target {
	const struct card *card;
	struct pipeline pipeline;
	enum {
		TARGET_AS_FOUND,
		TARGET_LIT,
		TARGET_DARK,
	} state;
	/* The ids of the plane's properties, so that a flip looks nothing up. `damage` may be 0. */
	struct {
		uint32_t framebuffer, source_x, source_y, damage;
	} properties;
};

struct commit {
	uint32_t framebuffer;
	struct offset source;	     /* (0, 0) with the legacy calls, whose flips cannot move it */
	const struct region *damage; /* as in a flip */
	void *event_data;
	bool dark; /* the display is to be off */
};

enum commit_result {
	COMMIT_FAILED, /* with ERROR_LIMIT if the card lacks memory */
	COMMIT_BUSY,   /* the same, but it may work in a moment */
	COMMIT_SHOWN,
	COMMIT_QUEUED, /* a flip event that carries `event_data` follows */
};

/*
 * The first commit sets the mode, which blocks, as does one that turns the display off or on. The
 * others are flips, one at a time. While the display stays off, nothing reaches the card.
 */
enum commit_result commit(struct commit_target *target, const struct commit *wanted,
			  struct error *error);

/* Whether its driver takes a new format or pitch only when the CRTC is turned on. */
bool commit_latches_format(const struct card *card);
