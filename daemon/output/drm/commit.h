/* Putting a framebuffer on a display, by an atomic commit or by the legacy calls. */
#pragma once

#include "output/drm/pipeline.h"

/* A pipeline in use. Start it with `card` and `pipeline`, and zeroes. */
struct commit_target {
	const struct card *card;
	struct pipeline pipeline;
	bool mode_is_set;
	uint32_t framebuffer_property; /* the plane's FB_ID, so that a flip looks nothing up */
};

enum commit_result {
	COMMIT_FAILED,
	COMMIT_SHOWN,
	COMMIT_QUEUED, /* a flip event that carries `event_data` follows */
};

/* The first commit sets the mode, which blocks. The others are flips, one at a time. */
enum commit_result commit(struct commit_target *target, uint32_t framebuffer, void *event_data,
			  struct error *error);
