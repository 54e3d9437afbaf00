/* --doctor: reports what the daemon would find on this machine, and how to fix what is wrong. */
#pragma once

#include "input/input.h"
#include "output/output.h"

/* What the daemon would be started with. Any pointer but `input` may be NULL. */
struct doctor_config {
	const struct output_config *output; /* NULL if it would use no display */
	const struct input_config *input;
	const char *socket, *config, *map, *font;
	const struct error *mistake; /* in the config file, which was then ignored */
	size_t memory_limit;
	bool needs_backlight;
};

/* Prints its report. It disturbs no daemon or desktop that is running, and starts none. */
void doctor_examine(const struct doctor_config *config);
