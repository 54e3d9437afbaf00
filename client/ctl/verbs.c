#include "client/ctl/verbs.h"

#include <stddef.h>

/* clang-format off */
static const struct param screenshot_params[] = {
	{ "file", PARAM_PATH, PARAM_POSITIONAL,
	  .help = "where to write it, or - for standard output; only --json can do without" },
	{ 0 },
};

static const struct param help_params[] = {
	{ "command", PARAM_TEXT, PARAM_POSITIONAL, .help = "the command to explain" },
	{ 0 },
};

static const struct verb own_verbs[] = {
	{ .kind = VERB_WATCH, .command = {
		"watch", "Print events as they happen, until interrupted",
		NULL,
		"one line of JSON for each event",
		"watch tap key",
	} },
	{ .kind = VERB_STREAM, .command = {
		"-", "Run a command from each line of standard input, as words or JSON",
		(const struct param[]) { { 0 } },
		"each command's result, in order",
		"- < tour.txt",
	} },
	{ .kind = VERB_HELP, .command = {
		"help", "List the commands, or explain one",
		help_params,
		"text like this",
		"help scroll",
	} },
};
/* clang-format on */

bool verb_at(int index, struct verb *verb)
{
	if (index < COMMAND_COUNT)
		*verb = (struct verb){ VERB_CALL, commands[index], commands[index].name };
	else if ((size_t)index - COMMAND_COUNT < sizeof(own_verbs) / sizeof(*own_verbs))
		*verb = own_verbs[index - COMMAND_COUNT];
	else
		return false;

	if (index == COMMAND_SET) {
		verb->kind = VERB_SET;
	} else if (index == COMMAND_CALIBRATE) {
		verb->kind = VERB_CALIBRATE;
	} else if (index == COMMAND_SCREENSHOT) {
		verb->kind = VERB_SCREENSHOT;
		verb->command.params = screenshot_params;
		verb->command.result = "width, height, file; without a file, png (base64)";
	} else if (verb->kind == VERB_WATCH) {
		verb->method = commands[COMMAND_SUBSCRIBE].name;
		verb->command.params = commands[COMMAND_SUBSCRIBE].params;
	}
	return true;
}

bool verb_find(const char *name, struct verb *verb, struct error *error)
{
	for (int i = 0; verb_at(i, verb); i++) {
		/* Command names are matched by the same loose rules as parameter names. */
		const struct param names[] = { { .name = verb->command.name }, { 0 } };

		if (param_find(names, name))
			return true;
	}
	*verb = (struct verb){ 0 };
	return fail(error, ERROR_METHOD, "unknown command \"%.100s\"", name);
}
