/* `set`. */
#include "commands/handlers.h"
#include "commands/prepare.h"
#include "kiosk/idle.h"

void prepare_set(struct call *call)
{
	if (call_has(call, "font"))
		forecast_font(call, call_text(call, "font"));
}

bool handle_set(struct call *call, struct error *error)
{
	if (!check_home(call->app, call->params, error) ||
	    !check_backlight(call->app, call->params, error))
		return false;
	if (json_object_size(call->params) > 0 &&
	    !scene_configure(call->app->scene, call->params, error))
		return false;
	idle_schedule(call->app);
	return call_reply(call, settings_to_json(&call->app->scene->settings), error);
}
