/* The options of tilepanctl itself, as opposed to the parameters of a command. */
#pragma once

#include "protocol/params.h"

enum option_id {
	OPTION_SOCKET,
	OPTION_JSON,
	OPTION_FIELDS,
	OPTION_TIMEOUT,
	OPTION_WAIT_DAEMON,
	OPTION_HELP,
	OPTION_VERSION,
	OPTION_COUNT,
};

struct options {
	const char *socket; /* or NULL */
	const char *fields; /* or NULL */
	int timeout;	    /* in milliseconds; negative is no limit */
	bool json, wait_daemon, help, version;
};

/* Indexed by option_id, and ends with a row that has no name. */
extern const struct param option_params[OPTION_COUNT + 1];

bool options_init(struct options *options, struct error *error);

/* `word` has to outlive the options. */
bool options_set(struct options *options, const struct param *option, const char *word,
		 struct error *error);
