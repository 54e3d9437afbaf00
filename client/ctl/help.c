#include "client/ctl/help.h"

#include <ctype.h>
#include <string.h>

#include "client/ctl/options.h"

#define WIDTH 80
#define INDENT 24

/* Each of the put functions returns the number of columns that it wrote. */
static int put_placeholder(FILE *out, const struct param *param)
{
	static const char *const by_type[] = {
		[PARAM_BOOL] = "BOOL",	 [PARAM_INTEGER] = "N",	  [PARAM_NUMBER] = "N",
		[PARAM_TEXT] = "TEXT",	 [PARAM_PATH] = "PATH",	  [PARAM_CHOICE] = "NAME",
		[PARAM_COLOR] = "COLOR", [PARAM_PLACE] = "PLACE", [PARAM_NAME] = "NAME",
	};
	bool typed = !param_is_positional(param) &&
		     param->type < sizeof(by_type) / sizeof(*by_type) && by_type[param->type];
	const char *name = typed ? by_type[param->type] : param->name;

	for (const char *letter = name; *letter; letter++)
		fputc(toupper((unsigned char)*letter), out);
	return (int)strlen(name) + (param->flags & PARAM_LIST ? fprintf(out, "...") : 0);
}

static int put_param(FILE *out, const struct param *param)
{
	if (param_is_positional(param))
		return put_placeholder(out, param);

	int columns = 2 + (int)strlen(param->name);

	fputs("--", out);
	for (const char *letter = param->name; *letter; letter++)
		fputc(*letter == '_' ? '-' : *letter, out);
	if (param->type == PARAM_BOOL)
		return columns;
	fputc(' ', out);
	return columns + 1 + put_placeholder(out, param);
}

void help_usage(FILE *out, const struct verb *verb)
{
	fprintf(out, "usage: tilepanctl %s", verb->command.name);
	if (verb->kind == VERB_SET) {
		fputs(" [NAME=VALUE...]\n", out);
		return;
	}
	for (const struct param *param = verb->command.params; param->name; param++) {
		bool required = param->flags & PARAM_REQUIRED;

		fputs(required ? " " : " [", out);
		put_param(out, param);
		fputs(required ? "" : "]", out);
	}
	fputc('\n', out);
}

/* Prints the text from `column` on. Lines break between words, and new ones start at `indent`. */
static void print_wrapped(int column, int indent, const char *text)
{
	while (*text) {
		int length = (int)strcspn(text, " ");

		if (column >= indent && column + 1 + length > WIDTH) {
			putchar('\n');
			column = 0;
		}
		column +=
			printf("%*s%.*s", column < indent ? indent - column : 1, "", length, text);
		text += length;
		text += strspn(text, " ");
	}
	putchar('\n');
}

static void print_details(const struct param *param)
{
	static const char *const as_typed[] = {
		[PARAM_PLACE] =
			("a cell as 3,4, a map pixel as 100,200px, degrees as geo:52.5,13.4, "
			 "an object as object:17, or a name"),
		[PARAM_ROW] = "a word or a line for each row, as 1,2,3; or JSON, as [[1,2],[3,4]]",
		[PARAM_RECORD] =
			("a word or a line for each row: its text, or its id, text, detail and "
			 "image with tabs between; or JSON"),
	};
	char takes[256], text[512];

	if (param->type < sizeof(as_typed) / sizeof(*as_typed) && as_typed[param->type])
		snprintf(takes, sizeof(takes), "%s", as_typed[param->type]);
	else
		param_describe(param, takes, sizeof(takes));
	snprintf(text, sizeof(text), "(%s%s%s)", takes, param->fallback ? "; default " : "",
		 param->fallback ? param->fallback : "");
	print_wrapped(0, INDENT, text);
}

static void print_params(const struct param *params, bool as_settings)
{
	for (const struct param *param = params; param->name; param++) {
		bool obvious = param->type == PARAM_TEXT || param->type == PARAM_PATH ||
			       (param->type == PARAM_BOOL && !as_settings);
		int column = printf("  ");

		column += as_settings ? printf("%s", param->name) : put_param(stdout, param);
		print_wrapped(column, INDENT, param->help);
		if (!obvious || (param->flags & PARAM_NULLABLE) ||
		    (param->fallback && param->type != PARAM_BOOL))
			print_details(param);
	}
}

void help_verb(const struct verb *verb)
{
	const struct command *command = &verb->command;

	help_usage(stdout, verb);
	printf("\n%s.\n\n", command->summary);
	print_params(command->params, verb->kind == VERB_SET);
	if (command->params->name)
		putchar('\n');
	print_wrapped(printf("Result:"), (int)strlen("Example: "), command->result);
	printf("Example: tilepanctl %s\n", command->example);
}

void help_overview(void)
{
	struct verb verb;

	puts("usage: tilepanctl [OPTIONS] COMMAND [ARGS]\n\nCommands:");
	for (int i = 0; verb_at(i, &verb); i++)
		print_wrapped(printf("  %s", verb.command.name), 14, verb.command.summary);
	puts("\nOptions, before or after the command:");
	print_params(option_params, false);
	puts("\nExit status: 0 done, 1 refused, 2 wrong usage, 3 no daemon or no "
	     "answer.\n"
	     "\"tilepanctl help COMMAND\" explains a command.");
}
