/* The table of handlers, and those that are too small for a file of their own. */
#include "commands/table.h"

#include <string.h>

#include "app/to_json.h"
#include "rpc/session.h"

static bool handle_status(struct call *call, struct error *error)
{
	return call_reply(call, describe_status(&call->control->rooms, call->control->start_time),
			  error);
}

static bool handle_redraw(struct call *call, struct error *error)
{
	scene_damage_all(call->scene);
	return call_reply(call, json_object(), error);
}

static bool handle_blank(struct call *call, struct error *error)
{
	bool on = call_bool(call, "on");

	output_set_blanked(call->control->rooms.output, on);
	return call_reply(call, json_pack("{sb}", "blanked", on), error);
}

static bool handle_stats(struct call *call, struct error *error)
{
	struct stats *stats = renderer_stats(call->control->rooms.renderer);

	if (!call_reply(call, describe_stats(stats), error))
		return false;
	if (call_bool(call, "reset"))
		memset(stats, 0, sizeof(*stats));
	return true;
}

static bool handle_set(struct call *call, struct error *error)
{
	if (!idle_check_home(call->control, call->params, error))
		return false;
	if (json_object_size(call->params) > 0 &&
	    !scene_configure(call->scene, call->params, error))
		return false;
	idle_schedule(call->control);
	return call_reply(call, settings_to_json(&call->scene->settings), error);
}

static bool handle_subscribe(struct call *call, struct error *error)
{
	const json_t *chosen = json_object_get(call->params, "events");
	unsigned events = chosen ? 0 : (1U << EVENT_COUNT) - 1;
	json_t *names = json_array();

	for (size_t i = 0; i < json_array_size(chosen); i++)
		events |= 1U << param_choice(call->command->params,
					     json_string_value(json_array_get(chosen, i)));
	for (int i = 0; i < EVENT_COUNT; i++) {
		if (events & 1U << i)
			list_append(&names, json_string(event_names[i]));
	}
	call->session->events = events;
	control_review_subscribers(call->control);
	return call_reply(call, json_pack("{so}", "events", names), error);
}

static bool reply_camera_now(struct call *call, struct error *error)
{
	const struct camera *camera = &call->scene->camera;

	return call_reply(call, describe_camera(camera, camera->pose), error);
}

static bool handle_touch(struct call *call, struct error *error)
{
	static const enum touch_phase phases[] = { TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP };
	struct screen_point point = { call_number(call, "x"), call_number(call, "y") };

	return input_touch(call->control->rooms.input, phases[call_choice(call, "phase")],
			   (int)call_number(call, "slot"), point, clock_now(), error) &&
	       reply_camera_now(call, error);
}

static bool handle_key(struct call *call, struct error *error)
{
	enum {
		DOWN,
		UP
	} state = call_choice(call, "state");
	struct input *input = call->control->rooms.input;
	const char *name = call_text(call, "name");
	usec_t now = clock_now();

	return (state == UP || input_key(input, name, true, now, error)) &&
	       (state == DOWN || input_key(input, name, false, now, error)) &&
	       reply_camera_now(call, error);
}

static const struct handler handlers[COMMAND_COUNT] = {
	[COMMAND_STATUS] = { .run = handle_status },
	[COMMAND_LOAD] = { handle_load, .prepare = prepare_map },
	[COMMAND_DEMO] = { handle_load, .prepare = prepare_map },
	[COMMAND_RELOAD] = { .run = handle_reload },
	[COMMAND_NEW] = { handle_load, .prepare = prepare_map },
	[COMMAND_SET_TILES] = { handle_set_tiles, .needs_map = true, .keeps_memory = true },
	[COMMAND_SCROLL] = { handle_scroll, .needs_map = true },
	[COMMAND_SCROLL_TO] = { handle_scroll_to, .needs_map = true },
	[COMMAND_CENTER] = { handle_center, .needs_map = true },
	[COMMAND_ZOOM] = { handle_zoom, .needs_map = true },
	[COMMAND_FIT] = { handle_fit, .needs_map = true },
	[COMMAND_PICK] = { handle_pick, .needs_map = true },
	[COMMAND_LOCATE] = { handle_locate, .needs_map = true },
	[COMMAND_LAYER] = { handle_layer, .needs_map = true },
	[COMMAND_OBJECTS] = { handle_objects, .needs_map = true },
	[COMMAND_MARKER] = { handle_marker, .needs_map = true, .keeps_memory = true },
	[COMMAND_LINE] = { handle_line, .needs_map = true, .keeps_memory = true },
	[COMMAND_AREA] = { handle_area, .needs_map = true, .keeps_memory = true },
	[COMMAND_PANEL] = { .run = handle_panel, .keeps_memory = true },
	[COMMAND_REMOVE] = { .run = handle_remove },
	[COMMAND_ITEMS] = { .run = handle_items },
	[COMMAND_ROUTE] = { handle_route, .needs_map = true, .keeps_memory = true },
	[COMMAND_WALK] = { handle_walk, .needs_map = true, .keeps_memory = true },
	[COMMAND_FOLLOW] = { .run = handle_follow },
	[COMMAND_STEER] = { .run = handle_steer },
	[COMMAND_WAIT] = { .run = handle_wait },
	[COMMAND_SCREENSHOT] = { .run = handle_screenshot },
	[COMMAND_REDRAW] = { .run = handle_redraw },
	[COMMAND_BLANK] = { .run = handle_blank },
	[COMMAND_STATS] = { .run = handle_stats },
	[COMMAND_SET] = { .run = handle_set },
	[COMMAND_SUBSCRIBE] = { .run = handle_subscribe },
	[COMMAND_TOUCH] = { .run = handle_touch },
	[COMMAND_KEY] = { .run = handle_key },
};

const struct handler *handler_of(const struct command *command)
{
	return &handlers[command - commands];
}
