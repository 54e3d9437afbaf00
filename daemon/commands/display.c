/* `redraw` and `blank`. */
#include "commands/handlers.h"

bool handle_redraw(struct call *call, struct error *error)
{
	scene_damage_all(call->app->scene);
	return call_reply(call, json_object(), error);
}

bool handle_blank(struct call *call, struct error *error)
{
	output_set_blanked(call->app->output, call_bool(call, "on"));
	return call_reply(call, json_pack("{sb}", "blanked", call_bool(call, "on")), error);
}
