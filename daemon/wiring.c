#include "wiring.h"

#include <stdlib.h>

#include "app/events.h"
#include "base/log.h"
#include "commands/handlers.h"
#include "demo/items.h"
#include "kiosk/idle.h"
#include "kiosk/route_job.h"
#include "kiosk/state.h"

static void on_tap(void *app, struct tap tap)
{
	emit_touch(app, EVENT_TAP, tap);
	if (tap.control)
		demo_tap(((struct app *)app)->scene, tap.control);
	else
		walk_to_tap(app, tap.at);
}

static void on_long_press(void *app, struct tap tap)
{
	emit_touch(app, EVENT_LONG_PRESS, tap);
}

static void on_home(void *app)
{
	go_home(app);
}

/* The first devices are opened, perhaps with a finger on them, before input_create() returns. */
static bool on_activity(void *app, bool wakes)
{
	return ((struct app *)app)->input && idle_end(app, wakes);
}

static bool is_blank(void *app)
{
	return ((struct app *)app)->output->blanked;
}

static void on_quit(void *app)
{
	sd_event_exit(((struct app *)app)->loop, EXIT_SUCCESS);
}

static void on_switch_console(void *app, int number)
{
	output_switch_console(((struct app *)app)->output, number);
}

static void on_console_switched(void *app, bool in_front)
{
	input_suspend(((struct app *)app)->input, !in_front);
}

static void on_window_touch(void *data, enum window_phase phase, int slot,
			    struct screen_point point, usec_t time)
{
	static const enum touch_phase phases[] = {
		[WINDOW_DOWN] = TOUCH_DOWN, [WINDOW_MOVE] = TOUCH_MOVE, [WINDOW_UP] = TOUCH_UP
	};

	input_window_touch(((struct app *)data)->input, phases[phase], slot, point, time);
}

static void on_window_wheel(void *data, double notches, struct screen_point point, usec_t time)
{
	input_window_wheel(((struct app *)data)->input, notches, point, time);
}

static void on_window_key(void *data, unsigned code, bool down, usec_t time)
{
	input_window_key(((struct app *)data)->input, code, down, time);
}

static void on_unfocused(void *data, usec_t time)
{
	input_window_release(((struct app *)data)->input, time);
}

struct window_listener window_input_listener(struct app *app)
{
	return (struct window_listener){ on_window_touch, on_window_wheel, on_window_key,
					 on_unfocused,	  on_quit,	   app };
}

static void between_frames(void *data)
{
	struct app *app = data;

	/* After a long frame the next is due at once. A client must not wait for both. */
	server_serve_interactive(&app->server);
	emit_view_changes(app);
	screenshots_check(app);

	struct session *resumed = waiters_check(app);

	/* A script that paces itself by `wait` gets its next move into the very next frame. */
	if (resumed)
		server_serve_session(resumed);
}

struct shortage {
	struct app *app;
	size_t lacking;
};

/* The caches give way first, and then the clients that have stalled. */
static bool reclaim_on_loop(void *data)
{
	const struct shortage *shortage = data;

	return renderer_drop_cache(shortage->app->renderer) ||
	       server_drop_stalled(&shortage->app->server, shortage->lacking);
}

static bool reclaim(void *app, size_t lacking)
{
	return jobs_call_on_loop(((struct app *)app)->jobs, reclaim_on_loop,
				 &(struct shortage){ app, lacking });
}

bool app_wire(struct app *app, const json_t *settings, const struct input_config *input,
	      struct error *error)
{
	const struct input_listener listener = {
		.activity = on_activity,
		.is_blank = is_blank,
		.tap = on_tap,
		.long_press = on_long_press,
		.text = emit_text,
		.home = on_home,
		.device = emit_input_device,
		.key = emit_key,
		.scan = emit_scan,
		.quit = on_quit,
		.switch_console = on_switch_console,
		.data = app,
	};

	app->start_time = clock_now();
	app->announced.output = *app->output;
	TAILQ_INIT(&app->waiters);
	TAILQ_INIT(&app->screenshots);
	app->jobs = jobs_create(app->loop, error);
	app->scene = app->jobs ? scene_create(app->budget, app->jobs, error) : NULL;
	if (!app->scene || !scene_configure(app->scene, settings, error))
		return false;

	struct service service = commands_service(app);

	app->renderer = renderer_create(app->loop, app->scene, app->output, app->budget, app->jobs,
					(struct renderer_listener){ between_frames, app }, error);
	if (!app->renderer || !server_init(&app->server, app->loop, &service, app->budget, error) ||
	    !idle_init(app, error))
		return false;
	if (!settings_check_inset(&app->scene->settings, app->scene->camera.screen, error))
		log_line("%s, and is ignored", error->message);
	app->budget->reclaim = reclaim;
	app->budget->data = app;
	app->output->console_listener = (struct console_listener){ on_console_switched, app };
	app->input =
		input_create(app->loop, app->scene, input, app->output->is_taken, &listener, error);
	return app->input != NULL;
}

void app_unwire(struct app *app)
{
	server_clear(&app->server);
	input_destroy(app->input);
	jobs_destroy(app->jobs);
	app->budget->reclaim = NULL;
	state_destroy(app->state);
	idle_clear(app);
	renderer_destroy(app->renderer);
	scene_destroy(app->scene);
	json_decref(app->config.settings);
	json_decref(app->config.scripted);
}
