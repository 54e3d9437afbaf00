#include "options/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/config_file.h"
#include "base/file.h"
#include "base/memory_pool.h"
#include "options/option_table.h"
#include "protocol/commands.h"
#include "protocol/json_guard.h"
#include "protocol/text.h"

/* Returns a copy of the value, which lasts as long as the options do. */
static const char *keep(struct options *options, const char *name, const char *value,
			struct error *error)
{
	json_t *text = json_string_nocheck(value);

	if (!json_object_get(options->given, name))
		json_object_set_new(options->given, name, json_array());
	if (json_array_append_new(json_object_get(options->given, name), text) < 0)
		return no_memory(error);
	return json_string_value(text);
}

static bool take(struct options *options, const struct option *option, const char *value,
		 struct error *error)
{
	value = keep(options, option->name, value, error);
	if (option->text)
		*(const char **)((char *)options + option->text) = value;
	if (option->action != ACTION_RUN)
		options->action = option->action;
	if (value && option->mode)
		return options_parse_mode(value, (struct mode *)((char *)options + option->mode),
					  error);
	return value && (!option->apply || option->apply(options, value, error));
}

/* Takes "--name", "--name=value" or "--name value" from the words, which end with NULL. */
static bool parse_option(struct options *options, char ***words, struct error *error)
{
	const char *word = strcmp(**words, "-h") == 0 ? "--help" : **words;
	const char *equals = strchrnul(word, '=');
	const struct option *option =
		word[1] == '-' ? option_find(word + 2, (size_t)(equals - word) - 2) : NULL;

	if (!option)
		return fail(error, ERROR_PARAMS, "unknown option %s; see --help", word);

	const char *value = *equals ? equals + 1 : option->value ? *++*words : "true";

	if (!value || !*value)
		return fail(error, ERROR_PARAMS, "--%s needs a value", option->name);
	if (take(options, option, value, error))
		return true;
	error_locate(error, "--%s", option->name);
	return false;
}

static bool settings_agree(const json_t *changes, struct error *error)
{
	struct settings settings = { 0 };
	bool ok = settings_init(&settings, error) &&
		  settings_update(&settings, changes, (struct size){ 0 }, error);

	settings_clear(&settings);
	return ok;
}

static bool check_agreement(const struct options *options, struct error *error)
{
	const struct output_config *output = &options->output;
	bool window = options_want_window(options), headless = options_are_headless(options);

	if (window && headless)
		return fail(error, ERROR_PARAMS, "--window does not go with --headless");
	if ((window || headless) && (output->device || output->connector))
		return fail(error, ERROR_PARAMS, "--%s does not go with --%s",
			    window ? "window" : "headless",
			    output->device ? "device" : "connector");
	return settings_agree(options->settings, error);
}

/* The config file */

struct reading {
	struct options *options;
	const json_t *flags;	/* `given`, as the command line left it */
	json_t *flag_settings;	/* `settings`, as the command line left it */
	struct options ignored; /* overridden entries are parsed into this, to find mistakes */
	bool has_map;
	int clash; /* the line since which settings conflict, or 0 */
};

static bool is_overridden(const struct reading *reading, const char *name)
{
	const json_t *flags = reading->flags;
	bool off_display = json_object_get(flags, "headless") || json_object_get(flags, "window");
	bool on_display = json_object_get(flags, "device") || json_object_get(flags, "connector");

	if (text_is(name, "headless") || text_is(name, "window"))
		return off_display || on_display;
	return json_object_get(flags, name) ||
	       (off_display && (text_is(name, "device") || text_is(name, "connector")));
}

/* A relative path is from the config file's folder. */
static bool read_map(struct reading *reading, const char *value, struct error *error)
{
	struct options *options = reading->options;
	char path[PATH_MAX];

	if (reading->has_map)
		return true;
	options->map = NULL;
	if (!*value)
		return true;
	if (file_resolve(options->config, value, path, error))
		options->map = keep(options, "map", path, error);
	return options->map != NULL;
}

static bool read_setting(struct reading *reading, const struct param *param, const char *word,
			 struct error *error)
{
	json_t *value = param_from_word(param, word, error), *settings = reading->options->settings;
	bool ok = value && param_check(param, value, error);

	if (ok && !json_object_get(reading->flag_settings, param->name) &&
	    json_object_set(settings, param->name, value) < 0)
		ok = fail_memory(error);
	json_decref(value);
	return ok;
}

static bool read_option(struct reading *reading, const struct option *option, const char *value,
			struct error *error)
{
	if (option->flag_only || option->action != ACTION_RUN)
		return fail(error, ERROR_PARAMS, "--%s is for the command line only", option->name);
	if (strcmp(option->name, "set") == 0)
		return fail(error, ERROR_PARAMS, "a setting needs no \"set\": write %.100s", value);
	if (take(is_overridden(reading, option->name) ? &reading->ignored : reading->options,
		 option, value, error))
		return true;
	error_locate(error, "%s", option->name);
	return false;
}

static bool read_entry(struct reading *reading, const char *typed, const char *value,
		       struct error *error)
{
	char name[64];
	size_t length = 0;

	for (const char *next = typed + strspn(typed, "-"); *next && length < sizeof(name) - 1;
	     next++)
		name[length++] = (char)(*next == '_' ? '-' : tolower((unsigned char)*next));
	name[length] = '\0';

	const struct param *setting = param_find(commands[COMMAND_SET].params, name);
	const struct option *option = option_find(name, length);

	if (strcmp(name, "map") == 0)
		return read_map(reading, value, error);
	if (!setting && !option)
		return fail(error, ERROR_PARAMS, "there is no option or setting \"%.100s\"", typed);
	if (!*value)
		return fail(error, ERROR_PARAMS, "%s needs a value", typed);
	return setting ? read_setting(reading, setting, value, error)
		       : read_option(reading, option, value, error);
}

/* A later line can still resolve a conflict, as max_zoom after min_zoom does. */
static bool on_entry(void *data, const char *name, const char *value, int line, struct error *error)
{
	struct reading *reading = data;

	if (!read_entry(reading, name, value, error))
		return false;
	if (check_agreement(reading->options, error))
		reading->clash = 0;
	else if (!reading->clash)
		reading->clash = line;
	return true;
}

static bool read_config(struct options *options, struct error *error)
{
	json_t *flags = json_guard_copy(options->given);
	struct reading reading = { options,
				   flags,
				   json_guard_copy(options->settings),
				   { .given = json_object() },
				   options->map != NULL,
				   0 };
	bool ok = ((flags && reading.flag_settings) || fail_memory(error)) &&
		  config_read(options->config, on_entry, NULL, &reading, error);

	if (ok && reading.clash && !check_agreement(options, error)) {
		error_locate(error, "%s:%d", options->config, reading.clash);
		ok = false;
	}
	options_clear(&reading.ignored);
	json_decref(reading.flag_settings);
	json_decref(flags);
	return ok;
}

static bool settle(struct options *options, struct error *error)
{
	bool window = options_want_window(options);
	bool on_display = !window && !options_are_headless(options);

	if (!json_object_get(options->given, "input"))
		options->input.discover = on_display;
	if (options->memory_limit == 0)
		options->memory_limit = budget_default_limit();
	if (!on_display)
		options->output.mode = window ? options->window : options->headless;
	return check_agreement(options, error);
}

static bool parse_words(struct options *options, char **words, struct error *error)
{
	bool options_ended = false;

	*options = (struct options){ .settings = json_object(), .given = json_object() };
	for (; *words; words++) {
		if (!options_ended && strcmp(*words, "--") == 0) {
			options_ended = true;
		} else if (!options_ended && **words == '-') {
			if (!parse_option(options, &words, error))
				return false;
		} else if (!options_set_map(options, *words, error)) {
			return false;
		}
	}
	return true;
}

bool options_parse_flags_alone(struct options *options, char **words, struct error *error)
{
	return parse_words(options, words, error) && settle(options, error);
}

bool options_parse(struct options *options, char **words, struct error *error)
{
	return parse_words(options, words, error) &&
	       (!options->config || read_config(options, error)) && settle(options, error);
}

void options_clear(struct options *options)
{
	free((void *)options->input.paths);
	json_decref(options->settings);
	json_decref(options->given);
}
