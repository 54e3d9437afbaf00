/* What may follow "tilepanctl": every command of the table, and the few that only the CLI has. */
#pragma once

#include "protocol/commands.h"

enum verb_kind {
	VERB_CALL,	 /* sends its parameters as they are */
	VERB_SET,	 /* the same, typed as NAME=VALUE */
	VERB_SCREENSHOT, /* does not send the file's name */
	VERB_CALIBRATE,	 /* prints its result as a line of the config */
	VERB_WATCH,
	VERB_STREAM,
	VERB_HELP,
};

struct verb {
	enum verb_kind kind;
	struct command command; /* as it is typed; without a name, there is no verb */
	const char *method;	/* what it sends, or NULL */
};

/* The verbs in the order that help lists them. False past the last. */
bool verb_at(int index, struct verb *verb);

/* Letter case does not count, and '_' is '-'. */
bool verb_find(const char *name, struct verb *verb, struct error *error);

static inline bool param_is_positional(const struct param *param)
{
	return param->flags & (PARAM_REQUIRED | PARAM_POSITIONAL);
}
