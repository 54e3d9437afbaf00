/* What completion.bash offers, from the tables of verbs and options. */
#include <stdio.h>
#include <string.h>

#include "client/ctl/help.h"
#include "client/ctl/parse_args.h"

/* What is known from the words before the last one. */
struct context {
	struct verb verb;
	const struct param *flag; /* that the next word may be a value of */
	int loose_count;
};

static const struct param no_params[] = { { 0 } };

static void offer(const char *candidate, const char *typed)
{
	if (strncmp(candidate, typed, strlen(typed)) == 0)
		puts(candidate);
}

static void offer_verbs(const char *typed)
{
	struct verb verb;

	for (int i = 0; verb_at(i, &verb); i++)
		offer(verb.command.name, typed);
}

static void offer_flags(const struct param *params, const char *typed)
{
	char flag[64];

	for (const struct param *param = params; param->name; param++) {
		if (param_is_positional(param))
			continue;
		snprintf(flag, sizeof(flag), "--%s", param->name);
		for (char *gap = flag; (gap = strchr(gap, '_'));)
			*gap = '-';
		offer(flag, typed);
	}
}

static void offer_settings(const struct param *settings, const char *typed)
{
	char start[64];

	for (const struct param *setting = settings; setting->name; setting++) {
		snprintf(start, sizeof(start), "%s=", setting->name);
		offer(start, typed);
	}
}

static void offer_values(const struct param *param, const char *typed)
{
	static const char *const truths[] = { "true", "false", NULL };

	if (!param)
		return;
	if (param->type == PARAM_PATH)
		puts("<files>");
	for (const char *const *value = param->type == PARAM_BOOL ? truths : param->choices;
	     value && *value; value++)
		offer(*value, typed);
}

/* The parameter or option that "--name" or a setting's "name" stands for, or NULL. */
static const struct param *find_named(const struct context *context, const char *word)
{
	const char *name = word + strspn(word, "-");
	const struct param *param = param_find(context->verb.command.params, name);

	return param || name == word ? param : param_find(option_params, name);
}

static const struct param *next_by_position(const struct context *context)
{
	int skipped = 0;

	for (const struct param *param = context->verb.command.params; param->name; param++) {
		if (param_is_positional(param) &&
		    (skipped++ == context->loose_count || (param->flags & PARAM_LIST)))
			return param;
	}
	return NULL;
}

/* Returns false if a verb is expected here and the word is not one. */
static bool read_word(struct context *context, const char *word)
{
	struct error error;

	if (word_is_flag(word)) {
		const struct param *flag = find_named(context, word);

		context->flag = flag && flag->type != PARAM_BOOL ? flag : NULL;
	} else if (context->flag) {
		if (!(context->flag->flags & PARAM_LIST))
			context->flag = NULL;
	} else if (context->verb.command.name) {
		context->loose_count++;
	} else {
		return verb_find(word, &context->verb, &error);
	}
	return true;
}

static void complete(const struct context *context, char *typed)
{
	bool is_flag = word_is_flag(typed) || strcmp(typed, "-") == 0;
	bool is_setting = context->verb.kind == VERB_SET && !context->flag;
	char *equals = strchr(typed, '=');

	if (equals && (is_flag || is_setting)) {
		*equals = '\0';
		offer_values(find_named(context, typed), equals + 1);
	} else if (is_flag) {
		offer_flags(is_setting ? no_params : context->verb.command.params, typed);
		offer_flags(option_params, typed);
	} else if (context->flag) {
		offer_values(context->flag, typed);
	} else if (!context->verb.command.name ||
		   (context->verb.kind == VERB_HELP && context->loose_count == 0)) {
		offer_verbs(typed);
	} else if (is_setting) {
		offer_settings(context->verb.command.params, typed);
	} else {
		offer_values(next_by_position(context), typed);
	}
}

void complete_last_word(char **words)
{
	struct context context = { .verb.command.params = no_params };

	for (; words[1]; words++) {
		if (!read_word(&context, *words))
			return;
	}
	complete(&context, *words);
}
