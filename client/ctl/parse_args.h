/* Typed words, read against the table of commands. */
#pragma once

#include "client/ctl/options.h"
#include "client/ctl/verbs.h"

struct parsed_args {
	struct verb verb;
	json_t *params;
};

/*
 * `words` ends with NULL, and is rearranged. Options among them go to `options`, or are refused if
 * that is NULL. Types are checked here, but ranges and choices are the daemon's to judge. The verb
 * is known on failure too, if the words got that far. Finish the order either way.
 */
bool parse_args(struct parsed_args *args, char **words, struct options *options,
		struct error *error);
void parsed_args_finish(struct parsed_args *args);

/* "-3", "-.5", "-3,4" and "-" are values. */
bool word_is_flag(const char *word);
