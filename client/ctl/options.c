#include "client/ctl/options.h"

#include <math.h>
#include <string.h>

/* clang-format off */
const struct param option_params[OPTION_COUNT + 1] = {
	[OPTION_SOCKET] = { "socket", PARAM_PATH,
		.help = "the daemon's socket, instead of $TILEPAN_SOCKET or the usual two" },
	[OPTION_JSON] = { "json", PARAM_BOOL, .help = "print each result as one line of JSON" },
	[OPTION_FIELDS] = { "fields", PARAM_TEXT,
		.help = "print only these members, between tabs, as in event,col,objects.0.name" },
	[OPTION_TIMEOUT] = { "timeout", PARAM_NUMBER,
		.help = "seconds to wait for an answer, except in wait, calibrate and watch; 0 is no limit",
		.fallback = "30", .min = 0, .max = 1000000 },
	[OPTION_WAIT_DAEMON] = { "wait_daemon", PARAM_BOOL,
		.help = "keep trying to connect for that long" },
	[OPTION_HELP] = { "help", PARAM_BOOL, .help = "show this, or a command's help" },
	[OPTION_VERSION] = { "version", PARAM_BOOL, .help = "show the version of tilepanctl" },
};
/* clang-format on */

bool options_init(struct options *options, struct error *error)
{
	const struct param *timeout = &option_params[OPTION_TIMEOUT];

	*options = (struct options){ 0 };
	return options_set(options, timeout, timeout->fallback, error);
}

bool options_set(struct options *options, const struct param *option, const char *word,
		 struct error *error)
{
	bool *const switches[OPTION_COUNT] = {
		[OPTION_JSON] = &options->json,
		[OPTION_WAIT_DAEMON] = &options->wait_daemon,
		[OPTION_HELP] = &options->help,
		[OPTION_VERSION] = &options->version,
	};

	/* The socket's path is never sent, so it need not be UTF-8. */
	if (option == &option_params[OPTION_SOCKET]) {
		options->socket = word;
		return true;
	}
	if (option == &option_params[OPTION_FIELDS]) {
		options->fields = word;
		return word[strspn(word, ", ")] ||
		       fail(error, ERROR_PARAMS, "fields must name members, as in col,row");
	}

	json_t *value = param_from_word(option, word, error);
	bool valid = value && param_check(option, value, error);
	double seconds = json_number_value(value);

	if (valid && option == &option_params[OPTION_TIMEOUT])
		options->timeout = seconds > 0 ? (int)ceil(seconds * 1000) : -1;
	else if (valid)
		*switches[option - option_params] = json_is_true(value);
	json_decref(value);
	return valid;
}
