/* The daemon's options, from the command line and the config file. The command line wins. */
#pragma once

#include <jansson.h>

#include "input/input.h"
#include "output/output.h"

enum action {
	ACTION_RUN,
	ACTION_CHECK,
	ACTION_DOCTOR,
	ACTION_HELP,
	ACTION_VERSION,
};

/* Its strings point into the arguments, or into `given`. */
struct options {
	enum action action;
	const char *map, *config;
	const char *socket, *state;
	struct mode headless, window;
	struct output_config output;
	struct input_config input;
	json_t *settings;
	size_t memory_limit;
	json_t *given; /* each given option's name, with a list of its values as text */
};

/* The words end with NULL. Clear the options afterwards, whatever the result. */
bool options_parse(struct options *options, char **words, struct error *error);

/* The same, as if the config file were empty. */
bool options_parse_flags_alone(struct options *options, char **words, struct error *error);

/* Returns a new list of the names of the options that differ, except the map and the settings. */
json_t *options_compare(const struct options *a, const struct options *b);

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
