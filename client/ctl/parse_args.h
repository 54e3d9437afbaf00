/* Parses the words of a command line into a verb and its parameters, by the table of commands. */
#pragma once

#include "client/ctl/options.h"
#include "client/ctl/verbs.h"

struct parsed_args {
	struct verb verb;
	json_t *params;
};

/*
 * `words` ends with NULL, and is reordered. Options among the words go to `options`, or are refused
 * if that is NULL. This checks types; the daemon checks ranges and choices. After a failure the
 * verb is still set, if it was read. Always call parsed_args_finish() afterwards.
 */
bool parse_args(struct parsed_args *args, char **words, struct options *options,
		struct error *error);
void parsed_args_finish(struct parsed_args *args);

/* "-3", "-.5", "-3,4" and "-" are values. */
bool word_is_flag(const char *word);
