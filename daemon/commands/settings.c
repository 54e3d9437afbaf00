/* `set`. */
#include "base/json_build.h"
#include "commands/handlers.h"
#include "commands/prepare.h"
#include "kiosk/idle.h"

void prepare_set(struct call *call)
{
	if (call_has(call, "font"))
		forecast_font(call, call_text(call, "font"));
}

static bool change(struct app *app, json_t *changes, struct error *error)
{
	json_t *all = json_object(), *value;
	const char *name;

	json_object_foreach(app->config.scripted, name, value)
		object_put(&all, name, json_incref(value));
	json_object_foreach(changes, name, value)
		object_put(&all, name, json_incref(value));
	if (!all)
		return fail_memory(error);
	if (!scene_configure(app->scene, changes, error)) {
		json_decref(all);
		return false;
	}
	json_decref(app->config.scripted);
	app->config.scripted = all;
	state_changed(app);
	return true;
}

bool handle_set(struct call *call, struct error *error)
{
	if (!check_home(call->app, call->params, error) ||
	    !check_backlight(call->app, call->params, error))
		return false;
	if (json_object_size(call->params) > 0 && !change(call->app, call->params, error))
		return false;
	idle_schedule(call->app);
	return call_reply(call, settings_to_json(&call->app->scene->settings), error);
}
