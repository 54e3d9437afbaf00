#include "input/seat.h"

#include <math.h>

/* However briefly a key is pressed, it scrolls as far as if it had been held this long. */
#define SHORTEST_PRESS (50 * USEC_PER_MSEC)

static bool is_zero(struct screen_delta delta)
{
	return delta.x == 0 && delta.y == 0;
}

static struct screen_delta scaled(struct screen_delta delta, double factor)
{
	return (struct screen_delta){ delta.x * factor, delta.y * factor };
}

static void note_activity(struct seat *seat, usec_t time)
{
	seat->last_time = MAX(seat->last_time, time);
}

void seat_touch(struct seat *seat, struct source *source, struct touch touch)
{
	struct scene *scene = seat->scene;
	struct gesture_effect effect = gesture_feed(&source->gesture, touch);

	note_activity(seat, touch.time);
	if (effect.catches && camera_is_moving(&scene->camera)) {
		camera_stop(&scene->camera);
		scene_changed(scene);
	}
	if (!is_zero(effect.drag)) {
		camera_drag(&scene->camera, scaled(effect.drag, -scene->settings.drag_gain));
		scene_changed(scene);
	}
	if (effect.taps)
		seat->listener.tap(seat->listener.data, effect.tap);
}

void seat_refresh_speed(struct seat *seat, usec_t time)
{
	struct screen_delta velocity =
		scaled(keys_heading(&seat->keys), seat->scene->settings.key_speed);

	if (velocity.x == seat->velocity.x && velocity.y == seat->velocity.y)
		return;
	if (is_zero(seat->velocity))
		seat->scrolling_since = time;
	seat->velocity = velocity;
	camera_drift(&seat->scene->camera, velocity, time);
	scene_changed(seat->scene);
}

static void steer(struct seat *seat, bool pressed, usec_t time)
{
	struct camera *camera = &seat->scene->camera;
	struct screen_delta before = seat->velocity;

	if (pressed)
		camera_stop(camera);
	seat_refresh_speed(seat, time);

	usec_t enough = seat->scrolling_since + SHORTEST_PRESS;

	if (!pressed && is_zero(seat->velocity) && time < enough) {
		usec_t missing = MIN(enough - time, SHORTEST_PRESS);

		camera_drag(camera, scaled(before, (double)missing / USEC_PER_SEC));
	}
	scene_changed(seat->scene);
}

void seat_key(struct seat *seat, struct source *source, unsigned code, bool down, usec_t time)
{
	struct key_name name;

	if (!key_to_name(code, &name))
		return;
	note_activity(seat, time);
	if (source->held[code] == down)
		return;

	source->held[code] = down;
	seat->keys.holders[code] += down ? 1 : -1;
	if (!is_zero(key_direction(code)))
		steer(seat, down, time);
	seat->listener.key(seat->listener.data, name.text, down);
}

void seat_shortcut(struct seat *seat, const struct source *source, unsigned code)
{
	bool control = source->held[KEY_LEFTCTRL] || source->held[KEY_RIGHTCTRL];
	bool alt = source->held[KEY_LEFTALT] || source->held[KEY_RIGHTALT];

	if (seat->kiosk)
		return;
	if (code == KEY_ESC || (control && code == KEY_C))
		seat->listener.quit(seat->listener.data);
	else if (control && alt && key_function_number(code))
		seat->listener.switch_console(seat->listener.data, key_function_number(code));
}

static struct screen_point on_screen(const struct seat *seat, struct screen_point point)
{
	struct size screen = seat->scene->camera.screen;

	return (struct screen_point){ fmin(fmax(point.x, 0), nextafter(screen.width, 0)),
				      fmin(fmax(point.y, 0), nextafter(screen.height, 0)) };
}

struct screen_point seat_pointer(const struct seat *seat)
{
	struct size screen = seat->scene->camera.screen;

	if (seat->pointing_sources == 0)
		return (struct screen_point){ screen.width / 2.0, screen.height / 2.0 };
	return on_screen(seat, seat->pointer);
}

void seat_point(struct seat *seat, struct source *source, struct screen_point point, usec_t time)
{
	note_activity(seat, time);
	seat->pointing_sources += !source->points;
	source->points = true;
	seat->pointer = on_screen(seat, point);
	scene_set_pointer(seat->scene, &seat->pointer);
}

void seat_hide_pointer(struct seat *seat)
{
	if (seat->scene->pointer.visible)
		scene_set_pointer(seat->scene, NULL);
}

void seat_release(struct seat *seat, struct source *source, usec_t time)
{
	gesture_cancel(&source->gesture);
	for (unsigned code = 0; code < KEY_CNT; code++) {
		if (source->held[code])
			seat_key(seat, source, code, false, time);
	}
	if (source->points && --seat->pointing_sources == 0)
		seat_hide_pointer(seat);
	source->points = false;
}
