/* The one table of the daemon's options, for its command line, its config file and its help. */
#pragma once

#include "options/options.h"

struct option {
	const char *name;
	const char *value; /* its name in the help, or NULL for a flag */
	const char *help;
	/* It may be NULL. The value must last as long as the options. */
	bool (*apply)(struct options *options, const char *value, struct error *error);
	size_t text;	    /* the offset of the member that takes the value as it is, or 0 */
	size_t mode;	    /* the same, for a member that takes it as WxH[@HZ] */
	enum action action; /* what it asks for instead of running */
	bool flag_only;	    /* it is not allowed in the config file, and neither is any action */
};

/* NULL if there is none. */
const struct option *option_find(const char *name, size_t length);

bool options_set_map(struct options *options, const char *value, struct error *error);
bool options_parse_mode(const char *text, struct mode *mode, struct error *error);
