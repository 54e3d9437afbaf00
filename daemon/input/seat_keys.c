/* The seat's keys and joysticks, which scroll the camera or steer a marker while they are held. */
#include <stdlib.h>

#include "base/timer.h"
#include "input/seat.h"

/* However briefly a key is pressed, it scrolls as far as if it had been held this long. */
#define SHORTEST_PRESS (50 * USEC_PER_MSEC)

/* Where the joysticks lead, and the keys if they count. Its length is at most 1. */
static struct screen_delta heading_of(const struct seat *seat, bool with_keys)
{
	struct screen_delta sum = delta_scaled(keys_heading(seat->holders), with_keys);

	sum.x += (double)seat->tilt.x / FULL_TILT;
	sum.y += (double)seat->tilt.y / FULL_TILT;
	return delta_scaled(sum, 1 / fmax(hypot(sum.x, sum.y), 1));
}

void seat_refresh_speed(struct seat *seat, usec_t time)
{
	const struct settings *settings = &seat->scene->settings;
	bool blank = seat->listener.is_blank && seat->listener.is_blank(seat->listener.data);
	bool scrolls = settings->gestures && !blank && !seat->scene->motion.steering.marker;
	struct screen_delta velocity =
		delta_scaled(heading_of(seat, settings->keys), scrolls ? settings->key_speed : 0);

	if (velocity.x == seat->velocity.x && velocity.y == seat->velocity.y)
		return;
	if (delta_is_zero(seat->velocity))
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

	if (!pressed && delta_is_zero(seat->velocity) && time < enough) {
		usec_t missing = MIN(enough - time, SHORTEST_PRESS);

		camera_drag(camera, delta_scaled(before, (double)missing / USEC_PER_SEC));
	}
	scene_changed(seat->scene);
}

/* The scene is told even if no marker is steered: steering may start while a key is held. */
static void steer(struct seat *seat, usec_t time)
{
	struct screen_delta heading = heading_of(seat, true);
	struct vertex before = seat->scene->motion.steering.heading;

	if (before.x == 0 && before.y == 0)
		seat->steering_since = time;
	if (delta_is_zero(heading))
		time = MAX(time, seat->steering_since + SHORTEST_PRESS);
	motion_head(seat->scene, (struct vertex){ heading.x, heading.y }, time);
}

void seat_tilt(struct seat *seat, struct source *source, struct offset tilt, usec_t time)
{
	bool was_upright = source->tilt.x == 0 && source->tilt.y == 0;

	if (tilt.x == source->tilt.x && tilt.y == source->tilt.y)
		return;
	/* A stick that rests off its middle jitters, and must not keep the display on. */
	if (was_upright || abs(tilt.x - source->noted_tilt.x) + abs(tilt.y - source->noted_tilt.y) >
				   FULL_TILT / 10) {
		source->noted_tilt = tilt;
		seat_note_activity(seat, time, was_upright);
	}
	seat->tilt.x += tilt.x - source->tilt.x;
	seat->tilt.y += tilt.y - source->tilt.y;
	source->tilt = tilt;
	steer(seat, time);
	if (seat->scene->settings.gestures)
		scroll(seat, was_upright, time);
}

static void apply_key(struct seat *seat, struct key_event key)
{
	const struct settings *settings = &seat->scene->settings;
	bool has_direction = !delta_is_zero(key_direction(key.code));

	seat->holders[key.code] += key.down ? 1 : -1;
	if (has_direction)
		steer(seat, key.time);
	if (!settings->gestures || !settings->keys)
		return;
	if (has_direction)
		scroll(seat, key.down, key.time);
	else if (key.down && key_zoom(key.code))
		seat_zoom_step(seat, key_zoom(key.code), key.time);
	else if (key.down && key.code == KEY_HOME)
		seat->listener.home(seat->listener.data);
}

void seat_key(struct seat *seat, struct source *source, struct key_event key)
{
	struct key_name name;

	if (!key_to_name(key.code, &name))
		return;

	bool woke = seat_note_activity(seat, key.time, key.down);

	if (source->held[key.code] == key.down)
		return;

	source->held[key.code] = key.down;
	if (key.down)
		source->is_text[key.code] = seat_type_key(source, key.code, woke) || key.scanned;
	if (!source->is_text[key.code])
		apply_key(seat, key);
	seat->listener.key(seat->listener.data, name.text, key.down);
}

static void apply_shortcut(struct seat *seat, const struct source *source, unsigned code)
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

static void on_typed(void *data, struct key_event key)
{
	struct source *source = data;

	seat_key(source->seat, source, key);
	if (key.down && !key.scanned)
		apply_shortcut(source->seat, source, key.code);
}

static void on_scanned(void *data, const char *text)
{
	const struct input_listener *listener = &((struct source *)data)->seat->listener;

	listener->scan(listener->data, text);
}

static int on_scan_timer(sd_event_source *timer, usec_t time, void *data)
{
	struct source *source = data;

	scanner_wait(&source->scanner, time);
	return 0;
}

bool source_init_keys(struct source *source, struct error *error)
{
	source->scanner.listener = (struct scanner_listener){ on_typed, on_scanned, source };
	source->scan_timer = seat_add_timer(source->seat, on_scan_timer, source, error);
	return source->scan_timer != NULL;
}

void seat_filter_key(struct source *source, unsigned code, bool down, usec_t time)
{
	scanner_feed(&source->scanner, (struct key_event){ code, down, .time = time });
	timer_set(source->scan_timer, scanner_deadline(&source->scanner));
}

void seat_lose_keys(struct source *source, usec_t time)
{
	scanner_lose_track(&source->scanner, time);
	timer_set(source->scan_timer, scanner_deadline(&source->scanner));
}

void seat_release_keys(struct seat *seat, struct source *source, usec_t time)
{
	scanner_wait(&source->scanner, USEC_NEVER);
	source->scanner.modifiers = 0;
	timer_set(source->scan_timer, USEC_NEVER);
	for (unsigned code = 0; code < KEY_CNT; code++) {
		if (source->held[code])
			seat_key(seat, source, (struct key_event){ code, false, .time = time });
	}
	seat_tilt(seat, source, (struct offset){ 0 }, time);
}
