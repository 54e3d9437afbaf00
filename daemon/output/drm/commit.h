/* Putting a framebuffer on a display, by an atomic commit or by the legacy calls. */
#pragma once

#include "output/drm/pipeline.h"

/* A pipeline in use. Start it with `card` and `pipeline`, and zeroes. */
struct commit_target {
	const struct card *card;
	struct pipeline pipeline;
	bool mode_is_set;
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
};

enum commit_result {
	COMMIT_FAILED,
	COMMIT_SHOWN,
	COMMIT_QUEUED, /* a flip event that carries `event_data` follows */
};

/* The first commit sets the mode, which blocks. The others are flips, one at a time. */
enum commit_result commit(struct commit_target *target, const struct commit *wish,
			  struct error *error);
