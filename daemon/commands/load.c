/* `load`, `demo`, `new` and `reload`. */
#include "app/to_json.h"
#include "commands/handlers.h"
#include "commands/prepare.h"
#include "demo/items.h"
#include "kiosk/reload.h"

struct map_load *start_load(const struct call *call)
{
	const char *layout = call_text(call, "layout");
	struct map_request request = { .path = call_has(call, "path") ? call_text(call, "path")
								      : NULL };

	if (call->command == &commands[COMMAND_LOAD])
		request.scheme = (enum scheme)(SCHEME_XYZ + call_choice(call, "scheme"));
	request.has_layout = layout && layout_from_name(layout, &request.layout);
	if (call->command == &commands[COMMAND_NEW]) {
		request.path = call_text(call, "tileset");
		request.cols = (int32_t)call_number(call, "cols");
		request.rows = (int32_t)call_number(call, "rows");
		request.tile = (struct size){ (int32_t)call_number(call, "tile_width"),
					      (int32_t)call_number(call, "tile_height") };
	}
	return map_load_start(call->app, &request, NULL);
}

void prepare_load(struct call *call)
{
	struct preparation *preparation = call->session->preparation;
	const struct map_load *load = preparation->load;

	if (!load || (load->is_done && !load->site))
		return;
	preparation->forecast.map = load->is_done
					    ? scene_opening_floor(call->app->scene, load->site,
								  call_bool(call, "keep_camera"))
					    : NULL;
	if (call_bool(call, "keep_items"))
		return;
	forecast_remove(call, "*", true);
	if (!load->request.path && load->is_done) {
		struct demo_items items = demo_items(call->app->scene->camera.screen);

		for (size_t i = 0; i < LENGTH(items.all); i++)
			forecast_put(call, items.all[i].id, items.all[i].kind,
				     &items.all[i].content);
	}
}

bool handle_load(struct call *call, struct error *error)
{
	struct map_load *load =
		call->session->preparation ? call->session->preparation->load : NULL;

	if (!load)
		return fail_memory(error);
	if (!load->site) {
		*error = load->error;
		return false;
	}

	bool keep_camera = call_bool(call, "keep_camera");

	if (!call_reply_ahead(
		    call,
		    describe_map(scene_opening_floor(call->app->scene, load->site, keep_camera)),
		    error))
		return false;
	map_load_show(load, keep_camera, call_bool(call, "keep_items"));
	state_changed(call->app);
	return true;
}

static bool on_reloading(void *call, const struct map *map, json_t *needs_restart,
			 struct error *error)
{
	return call_reply_ahead(
		call, json_pack("{sosO}", "map", describe_map(map), "needs_restart", needs_restart),
		error);
}

static void on_reloaded(void *call, const struct error *error)
{
	call_finish(call, error);
}

static void stop_listening(void *listener)
{
	*(struct reload_listener *)listener = (struct reload_listener){ 0 };
}

bool handle_reload(struct call *call, struct error *error)
{
	struct reload_listener *listener = reload_start(
		call->app, &(struct reload_listener){ on_reloading, on_reloaded, call }, error);

	if (listener)
		session_wait(call->session, listener, stop_listening);
	return listener != NULL;
}
