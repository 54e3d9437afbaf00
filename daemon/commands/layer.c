/* `layer`. */
#include <string.h>

#include "app/to_json.h"
#include "commands/handlers.h"
#include "protocol/text.h"

/* A name comes first, so a layer that is called "2" can be reached. */
struct layer *layer_find(const struct map *map, const json_t *value, struct error *error)
{
	const char *name = json_string_value(value);
	struct id_list namesakes = { 0 };
	struct layer *found = NULL;
	double id = json_number_value(value);

	for (size_t i = 0; name && i < map->layer_count; i++) {
		if (strcmp(map->layers[i]->name, name) == 0) {
			found = map->layers[i];
			id_list_add(&namesakes, found->id);
		}
	}
	if (namesakes.count > 1)
		return fail_null(error, ERROR_PARAMS,
				 "%zu layers are named \"%.200s\"; give one of their ids: %s",
				 namesakes.count, name, namesakes.text);

	bool is_id = !found && (!name || text_to_number(name, &id));

	for (size_t i = 0; is_id && !found && i < map->layer_count; i++)
		found = map->layers[i]->id == id ? map->layers[i] : NULL;
	if (!found && name)
		error_set(error, ERROR_NO_SUCH, "no layer is named \"%.200s\"", name);
	else if (!found)
		error_set(error, ERROR_NO_SUCH, "no layer has the id %.15g", id);
	return found;
}

bool handle_layer(struct call *call, struct error *error)
{
	struct layer *layer =
		layer_find(call->app->scene->map, json_object_get(call->params, "name"), error);

	if (!layer)
		return false;
	if (json_object_size(call->params) > 1) {
		layer->is_set_by_script = true;
		state_changed(call->app);
	}
	scene_set_layer(call->app->scene, layer,
			call_has(call, "visible") ? call_bool(call, "visible") : layer->visible,
			call_has(call, "opacity") ? call_number(call, "opacity") : layer->opacity);
	return call_reply(call, describe_layer(layer), error);
}
