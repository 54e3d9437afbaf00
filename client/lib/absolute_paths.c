/* The daemon has a working directory of its own, so clients send it absolute paths. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/lib/connection.h"
#include "protocol/commands.h"

/* Avoids realpath(3): tilesets are looked for beside the given path, even if it is a link. */
static bool make_absolute(json_t *params, const char *name, struct error *error)
{
	const char *path = json_string_value(json_object_get(params, name));

	if (!path || path[0] == '\0' || path[0] == '/')
		return true;

	char *directory = getcwd(NULL, 0);

	if (!directory)
		return fail(error, ERROR_UNREADABLE, "%s: cannot find the working directory: %s",
			    path, strerror(errno));

	json_t *absolute = json_sprintf("%s%s%s", directory, directory[1] ? "/" : "",
					strncmp(path, "./", 2) == 0 ? path + 2 : path);

	free(directory);
	if (!absolute)
		return fail(error, ERROR_PARAMS, "%s: the working directory's name is not UTF-8",
			    path);
	return json_object_set_new(params, name, absolute) == 0 || fail_memory(error);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool make_all_absolute(const struct param *param, json_t *params, struct error *error)
{
	for (; param->name; param++) {
		json_t *records = json_object_get(params, param->name);

		if (param->type == PARAM_PATH && !make_absolute(params, param->name, error))
			return false;
		for (size_t i = 0; param->members && i < json_array_size(records); i++) {
			if (!make_all_absolute(param->members, json_array_get(records, i), error))
				return false;
		}
	}
	return true;
}

bool paths_make_absolute(const char *method, json_t *params, struct error *error)
{
	const struct command *command = method ? command_find(method) : NULL;

	return !command || make_all_absolute(command->params, params, error);
}
