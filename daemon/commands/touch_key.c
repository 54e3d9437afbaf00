/* `touch` and `key`, which stand in for a finger and a keyboard. */
#include "app/to_json.h"
#include "commands/handlers.h"

static bool reply_camera_now(struct call *call, struct error *error)
{
	const struct camera *camera = &call->app->scene->camera;

	return call_reply(call, describe_camera(call->app->scene, camera->pose), error);
}

bool handle_touch(struct call *call, struct error *error)
{
	static const enum touch_phase phases[] = { TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP };
	struct screen_point point = { call_number(call, "x"), call_number(call, "y") };

	return input_touch(call->app->input, phases[call_choice(call, "phase")],
			   (int)call_number(call, "slot"), point, clock_now(), error) &&
	       reply_camera_now(call, error);
}

bool handle_key(struct call *call, struct error *error)
{
	enum {
		DOWN,
		UP
	} state = call_choice(call, "state");
	struct input *input = call->app->input;
	const char *name = call_text(call, "name");
	usec_t now = clock_now();

	return (state == UP || input_key(input, name, true, now, error)) &&
	       (state == DOWN || input_key(input, name, false, now, error)) &&
	       reply_camera_now(call, error);
}
