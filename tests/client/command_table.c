/* Prints the table of commands as JSON, for the tests and for writing the Python package's methods.
 */
#include <stdio.h>

#include "protocol/commands.h"
#include "protocol/wire.h"

static const char *const type_names[] = {
	[PARAM_BOOL] = "bool",	   [PARAM_INTEGER] = "integer", [PARAM_NUMBER] = "number",
	[PARAM_TEXT] = "text",	   [PARAM_NAME] = "name",	[PARAM_PATH] = "path",
	[PARAM_CHOICE] = "choice", [PARAM_COLOR] = "color",	[PARAM_PLACE] = "place",
	[PARAM_ROW] = "row",	   [PARAM_RECORD] = "record",	[PARAM_SIDES] = "sides",
};

static json_t *names(const char *const *list)
{
	json_t *array = json_array();

	for (; list && *list; list++)
		json_array_append_new(array, json_string(*list));
	return array;
}

static json_t *describe(const struct param *params)
{
	json_t *object = json_object();

	for (const struct param *param = params; param->name; param++) {
		char takes[512];

		param_describe(param, takes, sizeof(takes));
		json_object_set_new(
			object, param->name,
			json_pack("{sssssbsbsssbsbss?sososo}", "takes", takes, "type",
				  type_names[param->type], "list", param->flags & PARAM_LIST,
				  "nullable", param->flags & PARAM_NULLABLE, "help", param->help,
				  "required", param->flags & PARAM_REQUIRED, "positional",
				  param->flags & (PARAM_REQUIRED | PARAM_POSITIONAL), "default",
				  param->fallback, "min", wire_number(param->min), "max",
				  wire_number(param->max), "choices", names(param->choices)));
	}
	return object;
}

int main(void)
{
	json_t *all = json_object();

	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++)
		json_object_set_new(all, command->name,
				    json_pack("{ssssssso}", "summary", command->summary, "example",
					      command->example, "result", command->result, "params",
					      describe(command->params)));

	json_t *table = json_pack("{soso}", "commands", all, "events", names(event_names));
	int status = json_dumpf(table, stdout, 0);

	json_decref(table);
	return status != 0;
}
