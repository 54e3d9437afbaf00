#include "input/seat.h"

#include <math.h>

#include "base/timer.h"
#include "scene/items/query.h"

/* However briefly a key is pressed, it scrolls as far as if it had been held this long. */
#define SHORTEST_PRESS (50 * USEC_PER_MSEC)

#define ZOOM_GLIDE (250 * USEC_PER_MSEC)
#define WHEEL_GLIDE (120 * USEC_PER_MSEC)
#define NOTCHES_PER_DOUBLING 4.0

static bool is_zero(struct screen_delta delta)
{
	return delta.x == 0 && delta.y == 0;
}

static struct screen_delta scaled(struct screen_delta delta, double factor)
{
	return (struct screen_delta){ delta.x * factor, delta.y * factor };
}

bool seat_note_activity(struct seat *seat, usec_t time, bool wakes)
{
	seat->last_time = MAX(seat->last_time, time);
	return seat->listener.activity(seat->listener.data, wakes);
}

/* Zooms relative to the camera's target, so that quick steps add up. */
static void zoom_by(struct seat *seat, double doublings, struct screen_point about, usec_t duration,
		    usec_t time)
{
	struct camera *camera = &seat->scene->camera;
	double factor = zoom_factor(camera_target(camera).zoom) * exp2(doublings);

	camera_zoom(camera, zoom_from_factor(factor), about, duration, time);
	scene_changed(seat->scene);
}

static bool is_flinging(const struct seat *seat)
{
	const struct camera *camera = &seat->scene->camera;

	return camera->glide.running && camera->glide.start == seat->flung_at;
}

static void move_camera(struct seat *seat, struct source *source,
			const struct gesture_effect *effect, usec_t time)
{
	struct camera *camera = &seat->scene->camera;
	double gain = seat->scene->settings.drag_gain;
	bool stops = effect->catches && camera_is_moving(camera);
	bool flings = !is_zero(effect->fling) && seat->scene->settings.fling;

	if (stops)
		camera_stop(camera);
	if (!is_zero(effect->drag))
		camera_drag(camera, scaled(effect->drag, -gain));
	if (effect->pinches)
		pinch_update(&source->pinch, camera, effect->from, effect->to, gain, time);
	if (flings) {
		camera_fling(camera, scaled(effect->fling, -gain), time);
		seat->flung_at = time;
	}
	if (effect->double_taps && !items_pick_on_screen(seat->scene->items, effect->at))
		zoom_by(seat, 1, effect->at, ZOOM_GLIDE, time);
	if (stops || flings || effect->pinches || !is_zero(effect->drag))
		scene_changed(seat->scene);
}

static void act(struct seat *seat, struct source *source, struct gesture_effect effect, usec_t time)
{
	timer_set(source->timer, gesture_deadline(&source->gesture));
	if (effect.long_presses)
		seat->listener.long_press(seat->listener.data, effect.at);
	if (effect.taps)
		seat->listener.tap(seat->listener.data, effect.at);
	if (seat->scene->settings.gestures)
		move_camera(seat, source, &effect, time);
}

static int on_timer(sd_event_source *timer, usec_t time, void *data)
{
	struct source *source = data;

	act(source->seat, source, gesture_wait(&source->gesture, time), time);
	return 0;
}

bool source_init(struct source *source, struct seat *seat, struct error *error)
{
	source->seat = seat;
	source->timer = timer_add(seat->loop, on_timer, source, error);
	if (!source->timer)
		return false;
	/* After a stall, read waiting events first: the finger may have lifted in time. */
	sd_event_source_set_priority(source->timer, SD_EVENT_PRIORITY_NORMAL + 1);
	return true;
}

void source_clear(struct source *source)
{
	source->timer = sd_event_source_disable_unref(source->timer);
}

void seat_touch(struct seat *seat, struct source *source, struct touch touch)
{
	bool lands = touch.phase == TOUCH_DOWN;
	bool woke = seat_note_activity(seat, touch.time, lands);
	struct gesture_effect effect = gesture_feed(&source->gesture, touch);

	/* A touch that wakes the display or stops a fling is not a tap. */
	if (woke || (lands && is_flinging(seat)))
		gesture_consume_press(&source->gesture);
	act(seat, source, effect, touch.time);
	if (touch.phase != TOUCH_MOVE)
		source->pinch = (struct pinch){ 0 };
}

void seat_wheel(struct seat *seat, double notches, struct screen_point point, usec_t time)
{
	if (notches == 0)
		return;
	seat_note_activity(seat, time, true);
	if (seat->scene->settings.gestures)
		zoom_by(seat, notches / NOTCHES_PER_DOUBLING, point, WHEEL_GLIDE, time);
}

void seat_refresh_speed(struct seat *seat, usec_t time)
{
	const struct settings *settings = &seat->scene->settings;
	bool blank = seat->listener.is_blank && seat->listener.is_blank(seat->listener.data);
	bool scrolls = settings->gestures && !blank && !seat->scene->motion.steering.marker;
	struct screen_delta velocity =
		scaled(keys_heading(seat->holders), scrolls ? settings->key_speed : 0);

	if (velocity.x == seat->velocity.x && velocity.y == seat->velocity.y)
		return;
	if (is_zero(seat->velocity))
		seat->scrolling_since = time;
	seat->velocity = velocity;
	camera_drift(&seat->scene->camera, velocity, time);
	scene_changed(seat->scene);
}

static void scroll(struct seat *seat, bool pressed, usec_t time)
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

/* The scene is told even if no marker is steered: steering may start while a key is held. */
static void steer(struct seat *seat, usec_t time)
{
	struct screen_delta heading = keys_heading(seat->holders);
	struct vertex before = seat->scene->motion.steering.heading;

	if (before.x == 0 && before.y == 0)
		seat->steering_since = time;
	if (is_zero(heading))
		time = MAX(time, seat->steering_since + SHORTEST_PRESS);
	motion_head(seat->scene, (struct vertex){ heading.x, heading.y }, time);
}

/* A zoom centres on the followed marker, which could else leave the view near the map's edge. */
static struct screen_point focus_of(const struct scene *scene)
{
	struct size screen = scene->camera.screen;

	if (scene->motion.followed) {
		struct vertex at = scene->motion.followed->marker.at;
		struct screen_point point =
			camera_to_screen(&scene->camera, map_point_from(at.x, at.y));

		if (point.x >= 0 && point.y >= 0 && point.x < screen.width &&
		    point.y < screen.height)
			return point;
	}
	return (struct screen_point){ screen.width / 2.0, screen.height / 2.0 };
}

static void apply_key(struct seat *seat, unsigned code, bool down, usec_t time)
{
	if (!is_zero(key_direction(code)))
		scroll(seat, down, time);
	else if (down && key_zoom(code))
		zoom_by(seat, key_zoom(code), focus_of(seat->scene), ZOOM_GLIDE, time);
	else if (down && code == KEY_HOME)
		seat->listener.home(seat->listener.data);
}

void seat_key(struct seat *seat, struct source *source, unsigned code, bool down, usec_t time)
{
	struct key_name name;

	if (!key_to_name(code, &name))
		return;
	seat_note_activity(seat, time, down);
	if (source->held[code] == down)
		return;

	source->held[code] = down;
	seat->holders[code] += down ? 1 : -1;
	if (!is_zero(key_direction(code)))
		steer(seat, time);
	if (seat->scene->settings.gestures)
		apply_key(seat, code, down, time);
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

struct screen_point seat_on_screen(const struct seat *seat, struct screen_point point)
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
	return seat_on_screen(seat, seat->pointer);
}

void seat_point(struct seat *seat, struct source *source, struct screen_point point, usec_t time)
{
	seat_note_activity(seat, time, false);
	seat->pointing_sources += !source->points;
	source->points = true;
	seat->pointer = seat_on_screen(seat, point);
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
	timer_set(source->timer, USEC_NEVER);
	for (unsigned code = 0; code < KEY_CNT; code++) {
		if (source->held[code])
			seat_key(seat, source, code, false, time);
	}
	if (source->points && --seat->pointing_sources == 0)
		seat_hide_pointer(seat);
	source->points = false;
}
