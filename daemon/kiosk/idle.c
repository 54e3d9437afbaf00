#include "kiosk/idle.h"

#include "base/log.h"
#include "base/timer.h"
#include "rpc/server_private.h"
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

bool idle_check_home(const struct control *control, const json_t *changes, struct error *error)
{
	const struct scene *scene = control->rooms.scene;
	const json_t *home = json_object_get(changes, "home");

	return !home || json_is_null(home) || !scene->map ||
	       find_home(scene, home, &(struct place){ 0 }, error);
}

void control_go_home(struct control *control)
{
	struct scene *scene = control->rooms.scene;
	struct error error;

	if (!scene->map)
		return;

	struct rect bounds = scene->map->bounds;
	struct place home = { .point = { bounds.x0 + bounds.x1, bounds.y0 + bounds.y1, 2 } };

	if (scene->settings.home && !find_home(scene, scene->settings.home, &home, &error)) {
		log_line("%s", error.message);
		return;
	}
	camera_center(&scene->camera, home.point, zoom_from_factor(scene->settings.home_zoom),
		      HOME_GLIDE, clock_now());
	scene_changed(scene);
}

static usec_t deadline(const struct control *control, bool done, double milliseconds)
{
	if (done || milliseconds == 0)
		return USEC_NEVER;
	return input_last_time(control->rooms.input) + (usec_t)(milliseconds * USEC_PER_MSEC);
}

static usec_t announcing_time(const struct control *control)
{
	return deadline(control, control->idle.announced,
			control->rooms.scene->settings.idle_after);
}

static usec_t blanking_time(const struct control *control)
{
	return deadline(control, control->idle.blanked, control->rooms.scene->settings.idle_blank);
}

void idle_schedule(struct control *control)
{
	timer_set(control->idle.timer, MIN(announcing_time(control), blanking_time(control)));
}

static int on_timer(sd_event_source *source, usec_t time, void *data)
{
	struct control *control = data;

	if (time >= announcing_time(control)) {
		control->idle.announced = true;
		if (control->rooms.scene->settings.home)
			control_go_home(control);
		control_emit(control, EVENT_IDLE, json_object());
	}
	if (time >= blanking_time(control)) {
		control->idle.blanked = true;
		output_set_blanked(control->rooms.output, true);
	}
	idle_schedule(control);
	return 0;
}

bool control_activity(struct control *control, bool wakes)
{
	struct idle *idle = &control->idle;
	bool woke = wakes && control->rooms.output->blanked;

	if (woke)
		output_set_blanked(control->rooms.output, false);
	if (idle->announced)
		control_emit(control, EVENT_ACTIVE, json_object());
	idle->announced = idle->blanked = false;
	idle_schedule(control);
	return woke;
}

bool idle_init(struct control *control, struct error *error)
{
	control->idle.timer = timer_add(control->rooms.loop, on_timer, control, error);
	return control->idle.timer != NULL;
}

void idle_clear(struct control *control)
{
	sd_event_source_disable_unref(control->idle.timer);
}
