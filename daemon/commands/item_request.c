#include "commands/item_request.h"

#include <string.h>

/* A dump takes these from the item itself. */
static const char *const left_out[] = { "id", "at", "duration", "points", "layer", "label", NULL };
/* Each of these takes the place of the others. */
static const char *const pictures[] = { "image", "gid", "qr", NULL };

static bool is_among(const char *const *names, const char *name, size_t length)
{
	while (*names && (strncmp(*names, name, length) != 0 || (*names)[length]))
		names++;
	return *names;
}

static bool gives_picture(const struct call *call)
{
	const char *const *name = pictures;

	while (*name && (!call_has(call, *name) || call_has_null(call, *name)))
		name++;
	return *name;
}

static bool keep_unchanged(struct lines *out, const char *old, const struct call *call)
{
	for (const char *end; old && *old; old = end) {
		const char *name = old + strlen(",\"");
		size_t length = strcspn(name, "\"");

		end = strchr(old, '\n') + 1;
		if (!json_object_getn(call->params, name, length) &&
		    !(is_among(pictures, name, length) && gives_picture(call)) &&
		    !lines_add(out, old, (size_t)(end - old)))
			return false;
	}
	return true;
}

bool item_request_write(struct lines *out, const struct item_kind *kind, const char *old,
			const struct call *call)
{
	/* A route is kept as the line that it drew. */
	const struct command *command = call->command == &commands[COMMAND_ROUTE]
						? command_find(kind->name)
						: call->command;
	const char *name;
	json_t *value;

	if (!keep_unchanged(out, old, call))
		return false;
	json_object_foreach(call->params, name, value) {
		if (!is_among(left_out, name, strlen(name)) && param_find(command->params, name) &&
		    !(lines_add_text(out, ",\"") && lines_add_text(out, name) &&
		      lines_add_text(out, "\":") && lines_add_json(out, value, "\n")))
			return false;
	}
	return lines_add(out, "", 1);
}
