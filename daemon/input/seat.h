/* Where all input meets, and the one place where it acts on the scene and becomes events. */
#pragma once

#include "input/keys.h"
#include "input/pinch.h"

/*
 * A device, or the `touch` and `key` commands. Each has its own fingers, so one that a script left
 * down spoils no visitor's tap.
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

	struct held_keys keys;
	struct screen_delta velocity; /* what the keys last asked of the camera */
	usec_t scrolling_since, steering_since;

	unsigned pointing_sources;
	struct screen_point pointer; /* kept while it is hidden */
};

/* Takes one that is all zeroes. It must not move until it is cleared, which tells nobody. */
bool source_init(struct source *source, struct seat *seat, struct error *error);
void source_clear(struct source *source);

/* Somebody is there: see the listener's `activity`. Returns whether it woke the display. */
bool seat_note_activity(struct seat *seat, usec_t time, bool wakes);

void seat_touch(struct seat *seat, struct source *source, struct touch touch);
void seat_wheel(struct seat *seat, double notches, struct screen_point point, usec_t time);

/* Repeats, releases of what is not held, and codes that are no keys are ignored. */
void seat_key(struct seat *seat, struct source *source, unsigned code, bool down, usec_t time);

/* Quits or switches the console, if that is what this press of a real key means. */
void seat_shortcut(struct seat *seat, const struct source *source, unsigned code);

/* Lets held keys follow a change of the settings, or of blanking. */
void seat_refresh_speed(struct seat *seat, usec_t time);

/* The nearest point that is on the screen. */
struct screen_point seat_on_screen(const struct seat *seat, struct screen_point point);

/* Where the pointer is, shown or not: at first in the middle of the screen. */
struct screen_point seat_pointer(const struct seat *seat);

/* Shows the pointer there, or at the nearest point on the screen. */
void seat_point(struct seat *seat, struct source *source, struct screen_point point, usec_t time);
void seat_hide_pointer(struct seat *seat);

/* For a source that leaves: lifts its fingers without a tap, and releases its keys. */
void seat_release(struct seat *seat, struct source *source, usec_t time);
