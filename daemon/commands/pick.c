/* `pick` and `locate`. */
#include "app/to_json.h"
#include "commands/handlers.h"

static bool find_picked(const struct call *call, struct place *place, struct error *error)
{
	bool has_x = call_has(call, "x"), has_y = call_has(call, "y");

	if (call_has(call, "at") && (has_x || has_y))
		return fail(error, ERROR_PARAMS, "give either at, or x and y");
	if (call_has(call, "at"))
		return call_place(call, "at", place, error);
	if (!has_x || !has_y)
		return fail(error, ERROR_PARAMS, "%s is missing: give x and y, or at",
			    has_x ? "y" : "x");
	*place = place_on_screen(call->app->scene, (struct screen_point){ call_number(call, "x"),
									  call_number(call, "y") });
	return true;
}

bool handle_pick(struct call *call, struct error *error)
{
	struct scene *scene = call->app->scene;
	struct place place = { 0 };

	/* Without a map there is only a control to pick. */
	if ((scene->map || !call_has(call, "at")) && !find_picked(call, &place, error))
		return false;
	if (!scene->map && !place.control)
		return fail(error, ERROR_NOT_NOW, "no map is loaded");
	scene_settle_labels(scene);
	return call_reply(call, describe_pick(scene, place), error);
}

bool handle_locate(struct call *call, struct error *error)
{
	struct place place;

	return call_place(call, "at", &place, error) &&
	       call_reply(call, describe_location(call->app->scene, place), error);
}
