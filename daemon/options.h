/* The daemon's command line. */
#pragma once

#include <jansson.h>

#include "input/input.h"
#include "output/output.h"

enum action {
	ACTION_RUN,
	ACTION_CHECK,
	ACTION_HELP,
	ACTION_VERSION,
};

/* Its strings point into the arguments. */
struct options {
	enum action action;
	const char *map;
	const char *socket;
	struct mode headless, window;
	struct output_config output;
	struct input_config input;
	const char **input_paths;
	bool input_given;
	json_t *settings;
	size_t memory_limit;
};

/* The words end with NULL. Clear the options afterwards, whatever the result. */
bool options_parse(struct options *options, char **words, struct error *error);
void options_clear(struct options *options);

static inline bool options_are_headless(const struct options *options)
{
	return options->headless.size.width > 0;
}

static inline bool options_want_window(const struct options *options)
{
	return options->window.size.width > 0;
}

void options_print_help(void);
