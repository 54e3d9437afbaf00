/* `floor`. */
#include "app/to_json.h"
#include "commands/handlers.h"
#include "commands/prepare.h"

void prepare_floor(struct call *call)
{
	struct forecast *forecast = &call->session->preparation->forecast;
	const char *name = call_text(call, "name");
	struct map *floor =
		name && forecast->map ? site_floor_named(forecast->map->site, name, NULL) : NULL;

	if (floor)
		forecast->map = floor;
}

bool handle_floor(struct call *call, struct error *error)
{
	struct scene *scene = call->app->scene;
	const char *name = call_text(call, "name");
	const struct map *floor = name ? site_floor_named(scene->site, name, error) : scene->map;

	if (!floor)
		return false;
	scene_show_floor(scene, floor);
	if (name)
		state_changed(call->app);
	return call_reply(call, describe_floors(floor), error);
}
