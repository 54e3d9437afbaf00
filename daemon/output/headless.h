/* The headless output's internals, which the window output builds on. */
#pragma once

#include "output/output.h"

struct headless {
	struct output output;
	sd_event_source *vblank;
	struct flip_check *check; /* NULL unless asked for */
};

/* `headless` must be all zeroes. Call headless_clear() afterwards, even after a failure. */
bool headless_init(struct headless *headless, sd_event *loop, const struct output_config *config,
		   struct error *error);
void headless_clear(struct headless *headless);

void headless_flip(struct output *output, const struct flip *flip);
