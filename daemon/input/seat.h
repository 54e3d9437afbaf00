/* The seat collects all input. Only here does input change the scene or become events. */
#pragma once

#include "input/keys.h"
#include "input/pinch.h"

/*
 * A device, or the `touch` and `key` commands. Each source has its own fingers, so a finger that a
 * script left down does not block a user's tap.
 */
struct source {
	struct seat *seat;
	struct gesture gesture;
	struct pinch pinch;
	sd_event_source *timer; /* for a long press */
	bool held[KEY_CNT];
	bool points; /* it has moved the pointer */
};

struct seat {
	sd_event *loop;
	struct scene *scene;
	struct input_listener listener;
	bool kiosk;
	usec_t last_time;
	usec_t flung_at; /* tells a fling from other glides */

	uint16_t holders[KEY_CNT];    /* how many sources hold each key */
	struct screen_delta velocity; /* what the keys last asked of the camera */
	usec_t scrolling_since, steering_since;

	unsigned pointing_sources;
	struct screen_point pointer; /* kept while it is hidden */
};

/* `source` must be all zeroes, and must not move until source_clear(), which sends no events. */
bool source_init(struct source *source, struct seat *seat, struct error *error);
void source_clear(struct source *source);

/* Reports user activity to the listener's `activity`. Returns whether it woke the display. */
bool seat_note_activity(struct seat *seat, usec_t time, bool wakes);

void seat_touch(struct seat *seat, struct source *source, struct touch touch);
void seat_wheel(struct seat *seat, double notches, struct screen_point point, usec_t time);

/* Repeats, releases of what is not held, and codes that are no keys are ignored. */
void seat_key(struct seat *seat, struct source *source, unsigned code, bool down, usec_t time);

/* Quits or switches the console, if that is what this press of a real key means. */
void seat_shortcut(struct seat *seat, const struct source *source, unsigned code);

/* Updates the speed of held keys after the settings or the blanking have changed. */
void seat_refresh_speed(struct seat *seat, usec_t time);

/* The nearest point that is on the screen. */
struct screen_point seat_on_screen(const struct seat *seat, struct screen_point point);

/* Where the pointer is, shown or not: at first in the middle of the screen. */
struct screen_point seat_pointer(const struct seat *seat);

/* Shows the pointer there, or at the nearest point on the screen. */
void seat_point(struct seat *seat, struct source *source, struct screen_point point, usec_t time);
void seat_hide_pointer(struct seat *seat);

/* Call it when a source is removed. It lifts the fingers without a tap, and releases the keys. */
void seat_release(struct seat *seat, struct source *source, usec_t time);
