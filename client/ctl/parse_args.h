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
 * verb is still set, if it was read. The caller releases `params`, whatever the result.
 */
bool parse_args(struct parsed_args *args, char **words, struct options *options,
		struct error *error);

/* "-3", "-.5", "-3,4" and "-" are values. */
bool word_is_flag(const char *word);

/* Overwrites the line with its words, and returns a new array of them that ends with NULL. */
char **split_line(char *line, struct error *error);

/* A word's rows, as a new array: "1,2", several lines of that, "[1,2]" or "[[1,2],[3,4]]". */
json_t *parse_gids(const struct param *param, const char *word, struct error *error);

/* A word's records as a new array; or the members of any list that is JSON. */
json_t *parse_records(const struct param *param, const char *word, struct error *error);
