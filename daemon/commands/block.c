/* `block`. */
#include <string.h>

#include "base/json_build.h"
#include "commands/handlers.h"
#include "nav/portals.h"

#define MAX_CLOSURES 1024

static bool has_portal_named(const struct map *floor, const char *name)
{
	size_t length = strlen(name);

	for (size_t i = 0; i < floor->layer_count; i++) {
		const struct object_index *objects = &floor->layers[i]->objects;
		size_t count = layer_role(floor->layers[i]) == ROLE_PORTALS ? objects->count : 0;

		for (size_t j = 0; j < count; j++) {
			const char *own = objects->all[j]->name;

			if (strncmp(own, name, length) == 0 &&
			    portal_name_length(floor->site, own) == length)
				return true;
		}
	}
	return false;
}

static bool check_name(const struct scene *scene, const char *name, struct error *error)
{
	for (size_t i = 0; *name && i < scene->site->count; i++) {
		const struct map *floor = scene->site->floors[i];

		if (map_object_by_name(floor, name) || has_portal_named(floor, name))
			return true;
	}
	return (*name && features_named(scene->items, name, 0, NULL, NULL) > 0) ||
	       fail(error, ERROR_NO_SUCH, "no object is named \"%.200s\"", name);
}

/* A search that is under way holds the old ones, and so sees no change. */
static bool set_closed(struct scene *scene, const char *name, bool is_closed, struct error *error)
{
	json_t *closures = json_object(), *value;
	const char *other;

	if (is_closed && json_object_size(scene->closures) == MAX_CLOSURES) {
		json_decref(closures);
		return fail(error, ERROR_LIMIT, "at most %d names can be closed", MAX_CLOSURES);
	}
	json_object_foreach(scene->closures, other, value) {
		if (strcmp(other, name) != 0)
			object_put(&closures, other, value);
	}
	if (is_closed)
		object_put(&closures, name, json_true());
	if (!closures)
		return fail_memory(error);
	json_decref(scene->closures);
	scene->closures = closures;
	return true;
}

bool handle_block(struct call *call, struct error *error)
{
	struct scene *scene = call->app->scene;
	const char *name = call_text(call, "name");
	bool was_closed = name && json_object_get(scene->closures, name),
	     closes = call_bool(call, "on");

	if (!name && call_has(call, "on"))
		return fail(error, ERROR_PARAMS, "name is missing: say what to close or open");
	/* One that is closed can be opened, even if a reload has taken it away. */
	if (name && ((!was_closed && !check_name(scene, name, error)) ||
		     (closes != was_closed && !set_closed(scene, name, closes, error))))
		return false;
	if (name)
		state_changed(call->app);

	json_t *names = json_array(), *value;

	json_object_foreach(scene->closures, name, value)
		list_append(&names, json_string(name));
	return call_reply(call, json_pack("{so}", "blocked", names), error);
}
