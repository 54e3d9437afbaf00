#include "client/ctl/parse_args.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "protocol/text.h"

struct parser {
	struct parsed_args *args;
	struct options *options;
	char **next;
	/* Words without a name are gathered at the front, until all the named ones are known. */
	char **loose;
	int loose_count;
	struct error *error;
};

bool word_is_flag(const char *word)
{
	return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

/* Rejects values that param_from_word() accepts but that are wrong whatever the range is. */
static bool has_type(const struct param *param, const json_t *value, struct error *error)
{
	bool suspect = param->type == PARAM_COLOR ||
		       (param->type == PARAM_PATH && json_string_length(value) == 0) ||
		       (param->type == PARAM_INTEGER && fmod(json_number_value(value), 1) != 0);
	struct param element = *param;

	element.flags &= ~(unsigned)PARAM_LIST;
	return !suspect || param_check(&element, value, error);
}

/* "stairs,ramp" is two. */
static json_t *split_choices(const char *word, struct error *error)
{
	json_t *values = json_array();

	for (size_t length; values; word += length + 1) {
		length = strcspn(word, ",");
		if (json_array_append_new(values, json_stringn(word, length)) < 0)
			break;
		if (!word[length])
			return values;
	}
	json_decref(values);
	return fail_null(error, ERROR_PARAMS, "a choice is not UTF-8 text");
}

/* Returns the word's values as an array, because one word can hold several rows. */
static json_t *values_of(const struct param *param, const char *word, struct error *error)
{
	if (param->type == PARAM_ROW)
		return parse_gids(param, word, error);
	if (param->type == PARAM_CHOICE && param->flags & PARAM_LIST && strchr(word, ','))
		return split_choices(word, error);
	if (param->type == PARAM_RECORD ||
	    (param->type == PARAM_TEXT && param->flags & PARAM_LIST &&
	     strncmp(word, "[\"", 2) == 0))
		return parse_records(param, word, error);

	json_t *value = param_from_word(param, word, error);

	if (!value || !has_type(param, value, error)) {
		json_decref(value);
		return NULL;
	}

	json_t *values = json_pack("[o]", value);

	return values ? values : no_memory(error);
}

static bool store(struct parser *parser, const struct param *param, const char *word)
{
	json_t *params = parser->args->params;
	json_t *list = json_object_get(params, param->name);
	json_t *values = values_of(param, word, parser->error);
	int failed;

	if (!values)
		return false;
	if (!(param->flags & PARAM_LIST))
		failed = json_object_set(params, param->name, json_array_get(values, 0));
	else if (list)
		failed = json_array_extend(list, values);
	else
		failed = json_object_set(params, param->name, values);
	json_decref(values);
	return !failed || fail_memory(parser->error);
}

static bool is_given(const struct parser *parser, const struct param *param)
{
	return json_object_get(parser->args->params, param->name) != NULL;
}

static bool lacks_required_words(const struct parser *parser, const struct param *except)
{
	int needed = 0;

	for (const struct param *param = parser->args->verb.command.params; param->name; param++)
		needed += param != except && (param->flags & PARAM_REQUIRED) &&
			  !is_given(parser, param);
	return parser->loose_count < needed;
}

/* "true" or "false" after a switch is its value. So is "0" or "on", unless a parameter needs it. */
static const char *take_switch_value(struct parser *parser, const struct param *param)
{
	const char *word = *parser->next;
	bool ignored;

	if (!word || !text_to_bool(word, &ignored))
		return "true";
	if (!text_is(word, "true") && !text_is(word, "false") &&
	    lacks_required_words(parser, param))
		return "true";
	return *parser->next++;
}

static const char *take_value(struct parser *parser, const char *flag)
{
	if (!*parser->next || strncmp(*parser->next, "--", 2) == 0)
		return fail_null(parser->error, ERROR_PARAMS, "%s needs a value", flag);
	return *parser->next++;
}

static bool parse_param(struct parser *parser, const struct param *param, const char *flag,
			const char *value)
{
	if (!value)
		value = param->type == PARAM_BOOL ? take_switch_value(parser, param)
						  : take_value(parser, flag);
	if (!value || !store(parser, param, value))
		return false;
	while ((param->flags & PARAM_LIST) && *parser->next && !word_is_flag(*parser->next)) {
		if (!store(parser, param, *parser->next++))
			return false;
	}
	return true;
}

static bool parse_option(struct parser *parser, const struct param *option, const char *flag,
			 const char *value)
{
	if (!parser->options)
		return fail(parser->error, ERROR_PARAMS, "%s is for the command line only", flag);
	if (!value)
		value = option->type == PARAM_BOOL ? "true" : take_value(parser, flag);
	return value && options_set(parser->options, option, value, parser->error);
}

static bool parse_flag(struct parser *parser, char *flag)
{
	const struct param *params = parser->args->verb.command.params;
	char *value = strchr(flag, '=');

	if (value)
		*value++ = '\0';

	const char *name = strcmp(flag, "-h") == 0 ? "help" : flag[1] == '-' ? flag + 2 : "";
	const struct param *param = params ? param_find(params, name) : NULL;
	const struct param *option = param_find(option_params, name);

	if (param)
		return parse_param(parser, param, flag, value);
	if (option)
		return parse_option(parser, option, flag, value);
	return fail(parser->error, ERROR_PARAMS, "unknown %s %.100s",
		    params ? "parameter" : "option", flag);
}

static bool parse_words(struct parser *parser)
{
	struct verb *verb = &parser->args->verb;
	bool flags_ended = false;

	while (*parser->next) {
		char *word = *parser->next++;

		if (!flags_ended && strcmp(word, "--") == 0) {
			flags_ended = true;
		} else if (!flags_ended && word_is_flag(word)) {
			if (!parse_flag(parser, word))
				return false;
		} else if (verb->command.name) {
			parser->loose[parser->loose_count++] = word;
		} else if (!verb_find(word, verb, parser->error)) {
			return false;
		}
	}
	return true;
}

static bool place_assignments(struct parser *parser)
{
	const struct param *settings = parser->args->verb.command.params;
	json_t *params = parser->args->params;
	const char *name;
	json_t *value;

	for (int i = 0; i < parser->loose_count; i++) {
		if (!params_assign(settings, params, parser->loose[i], parser->error))
			return false;
	}
	json_object_foreach(params, name, value) {
		if (!has_type(param_find(settings, name), value, parser->error))
			return false;
	}
	return true;
}

static bool place_by_position(struct parser *parser)
{
	int used = 0;

	for (const struct param *param = parser->args->verb.command.params; param->name; param++) {
		if (!param_is_positional(param) || is_given(parser, param))
			continue;
		if (used == parser->loose_count && (param->flags & PARAM_REQUIRED))
			return fail(parser->error, ERROR_PARAMS, "%s is missing", param->name);

		int end = param->flags & PARAM_LIST ? parser->loose_count : used + 1;

		while (used < end && used < parser->loose_count) {
			if (!store(parser, param, parser->loose[used++]))
				return false;
		}
	}
	return used == parser->loose_count ||
	       fail(parser->error, ERROR_PARAMS, "unexpected word \"%.100s\"", parser->loose[used]);
}

/* `pick` needs either x and y, or at. The table of commands cannot express that rule. */
static bool check_pick(const struct parsed_args *args, struct error *error)
{
	if (args->verb.method != commands[COMMAND_PICK].name || json_object_get(args->params, "at"))
		return true;
	if (!json_object_get(args->params, "x"))
		return fail(error, ERROR_PARAMS, "x is missing: give x and y, or --at");
	return json_object_get(args->params, "y") || fail(error, ERROR_PARAMS, "y is missing");
}

/* Nor that `zoom` needs a factor, unless it has `by`. */
static bool check_zoom(const struct parsed_args *args, struct error *error)
{
	return args->verb.method != commands[COMMAND_ZOOM].name ||
	       json_object_get(args->params, "factor") || json_object_get(args->params, "by") ||
	       fail(error, ERROR_PARAMS, "factor is missing: give it, or --by");
}

bool parse_args(struct parsed_args *args, char **words, struct options *options,
		struct error *error)
{
	struct parser parser = { args, options, words, words, 0, error };

	*args = (struct parsed_args){ .params = json_object() };
	if (!args->params)
		return fail_memory(error);
	if (!parse_words(&parser))
		return false;
	if (options && (options->help || options->version))
		return true;
	if (!args->verb.command.name)
		return fail(error, ERROR_METHOD, "a command is missing");
	if (args->verb.kind == VERB_SET)
		return place_assignments(&parser);
	return place_by_position(&parser) && check_pick(args, error) && check_zoom(args, error);
}
