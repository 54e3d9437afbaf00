/* The headless output's insides, for an output that adds a way to see it. */
#pragma once

#include "output/output.h"

struct headless {
	struct output output;
	sd_event_source *vblank;
	struct flip_check *check; /* NULL unless asked for */
};

/* On one of all zeroes. Clear it afterwards, whatever the result. */
bool headless_init(struct headless *headless, sd_event *loop, const struct output_config *config,
		   struct error *error);
void headless_clear(struct headless *headless);

void headless_flip(struct output *output, const struct flip *flip);
