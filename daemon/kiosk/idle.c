#include "kiosk/idle.h"

#include "base/log.h"
#include "base/timer.h"
#include "scene/place.h"

#define HOME_GLIDE (800 * USEC_PER_MSEC)

static bool find_home(const struct scene *scene, const json_t *home, struct place *place,
		      struct error *error)
{
	if (place_find(scene, home, place, error))
		return true;
	error_locate(error, "home");
	return false;
}

bool check_home(const struct app *app, const json_t *changes, struct error *error)
{
	const struct scene *scene = app->scene;
	const json_t *home = json_object_get(changes, "home");

	return !home || json_is_null(home) || !scene->map ||
	       find_home(scene, home, &(struct place){ 0 }, error);
}

void go_home(struct app *app)
{
	struct scene *scene = app->scene;
	struct error error;

	if (!scene->map)
		return;

	struct place home = { scene->map, .point = map_middle(scene->map) };

	if (scene->settings.home && !find_home(scene, scene->settings.home, &home, &error)) {
		log_line("%s", error.message);
		return;
	}
	scene_show_floor(scene, home.floor);
	camera_center(&scene->camera, home.point, scene->settings.home_zoom, HOME_GLIDE,
		      clock_now());
	scene_changed(scene);
}

static usec_t deadline(const struct app *app, bool done, double milliseconds)
{
	if (done || milliseconds == 0)
		return USEC_NEVER;
	return input_last_time(app->input) + (usec_t)(milliseconds * USEC_PER_MSEC);
}

static usec_t announcing_time(const struct app *app)
{
	return deadline(app, app->idle.announced, app->scene->settings.idle_after);
}

static usec_t blanking_time(const struct app *app)
{
	return deadline(app, app->idle.blanked, app->scene->settings.idle_blank);
}

static usec_t dimming_time(const struct app *app)
{
	return deadline(app, app->idle.dimmed, app->scene->settings.idle_dim);
}

bool check_backlight(const struct app *app, const json_t *changes, struct error *error)
{
	const char *name = settings_backlight_user(changes);

	if (!name || output_check_backlight(app->output, error))
		return true;
	error_locate(error, "%s", name);
	return false;
}

static void set_timer(struct app *app)
{
	timer_set(app->idle.timer,
		  MIN(MIN(announcing_time(app), dimming_time(app)), blanking_time(app)));
}

void idle_schedule(struct app *app)
{
	const struct settings *settings = &app->scene->settings;

	app->idle.dimmed &= settings->idle_dim > 0;
	output_set_light(app->output, (struct light){ settings->brightness, settings->idle_dim > 0,
						      app->idle.dimmed,
						      settings->blank_by == BLANK_BY_BACKLIGHT });
	set_timer(app);
}

static int on_timer(sd_event_source *source, usec_t time, void *data)
{
	struct app *app = data;

	if (time >= announcing_time(app)) {
		app->idle.announced = true;
		if (app->scene->settings.home)
			go_home(app);
		server_emit(&app->server, EVENT_IDLE, json_object());
	}
	app->idle.dimmed |= time >= dimming_time(app);
	if (time >= blanking_time(app)) {
		app->idle.blanked = true;
		output_set_blanked(app->output, true);
	}
	idle_schedule(app);
	return 0;
}

bool idle_end(struct app *app, bool wakes)
{
	bool woke = wakes && app->output->blanked, was_dimmed = app->idle.dimmed;

	if (woke)
		output_set_blanked(app->output, false);
	if (app->idle.announced)
		server_emit(&app->server, EVENT_ACTIVE, json_object());

	app->idle.announced = app->idle.dimmed = app->idle.blanked = false;
	if (was_dimmed)
		idle_schedule(app);
	else
		set_timer(app);
	return woke;
}

bool idle_init(struct app *app, struct error *error)
{
	app->idle.timer = timer_add(app->loop, on_timer, app, error);
	return app->idle.timer != NULL;
}

void idle_clear(struct app *app)
{
	sd_event_source_disable_unref(app->idle.timer);
}
