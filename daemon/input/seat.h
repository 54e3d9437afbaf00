/* The seat collects all input. Only here does input change the scene or become events. */
#pragma once

#include "input/filters/contacts.h"
#include "input/filters/duplicates.h"
#include "input/filters/scanner.h"
#include "input/input.h"
#include "input/keys.h"
#include "input/pinch.h"

/* A joystick's tilt is in whole parts of this, so that the tilts of several add up exactly. */
#define FULL_TILT 1000

/* A finger that landed on a control. It is the control's until it lifts, even if that goes. */
struct control_finger {
	struct press press;
	enum {
		FINGER_PRESSING, /* its part, which it taps if it lifts there */
		FINGER_RESTING,	 /* it will not tap, but may yet drag a list */
		FINGER_DRAGGING,
	} state;
	bool is_long;
	struct screen_point landing, at;
	usec_t landing_time;
	struct velocity_tracker tracker;
};

/*
 * A device, or the `touch` and `key` commands. Each source has its own fingers, so a finger that a
 * script left down does not block a user's tap.
 */
struct source {
	struct seat *seat;
	uint64_t product; /* see struct touch_node */

	struct contact_filter contacts;
	struct gesture gesture;
	struct pinch pinch;
	uint64_t on_controls; /* a bit for each slot that is one of these, and not the gesture's */
	struct control_finger control_fingers[TOUCH_SLOTS];
	sd_event_source *timer; /* for a long press */
	bool points;		/* it has moved the pointer */

	struct scanner scanner;
	sd_event_source *scan_timer;
	bool held[KEY_CNT];
	bool is_text[KEY_CNT];		/* it was last pressed in a scan, or for a field */
	struct offset tilt, noted_tilt; /* the second is the last that counted as activity */
};

struct seat {
	sd_event *loop;
	struct scene *scene;
	struct input_listener listener;
	bool kiosk;
	usec_t last_time;
	usec_t flung_at; /* tells a fling from other glides */
	struct duplicate_filter duplicates;
	struct {
		struct calibration_listener listener; /* all zeroes unless one is under way */
		struct calibrator calibrator;
	} calibration;

	bool caps_lock;
	uint16_t holders[KEY_CNT];    /* how many sources hold each key */
	struct offset tilt;	      /* of all joysticks together */
	struct screen_delta velocity; /* what the keys last asked of the camera */
	usec_t scrolling_since, steering_since;

	unsigned pointing_sources;
	struct screen_point pointer; /* kept while it is hidden */
};

static inline bool seat_is_calibrating(const struct seat *seat)
{
	return seat->calibration.listener.measured != NULL;
}

/* `source` must be all zeroes, and must not move until source_clear(), which sends no events. */
bool source_init(struct source *source, struct seat *seat, struct error *error);
void source_clear(struct source *source);

/* Reports user activity to the listener's `activity`. Returns whether it woke the display. */
bool seat_note_activity(struct seat *seat, usec_t time, bool wakes);

/* A timer that lets waiting events be read first: after a stall, they may have come in time. */
sd_event_source *seat_add_timer(struct seat *seat, sd_event_time_handler_t handler, void *data,
				struct error *error);

void seat_touch(struct seat *seat, struct source *source, struct touch touch);
/* The same for a touchscreen or an absolute pointer, whose touches go through the filters. */
void seat_filter_touch(struct seat *seat, struct source *source, struct touch touch);

void seat_wheel(struct seat *seat, double notches, struct screen_point point, usec_t time);
/* These zoom about the followed marker, or else the middle of the screen. */
void seat_encoder(struct seat *seat, double steps, usec_t time);
void seat_zoom_step(struct seat *seat, int doublings, usec_t time);

/* Repeats, releases of what is not held, and codes that have no name are ignored. */
void seat_key(struct seat *seat, struct source *source, struct key_event key);
/* The same for a real keyboard, which may be a scanner, and may quit or switch the console. */
void seat_filter_key(struct source *source, unsigned code, bool down, usec_t time);

/* Call it when a keyboard's events were lost, up to this time. */
void seat_lose_keys(struct source *source, usec_t time);

/* A joystick's position. Each part is within FULL_TILT of 0. */
void seat_tilt(struct seat *seat, struct source *source, struct offset tilt, usec_t time);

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

/* The parts of source_init() and seat_release() that are in seat_keys.c. */
bool source_init_keys(struct source *source, struct error *error);
void seat_release_keys(struct seat *seat, struct source *source, usec_t time);

/*
 * The rest is in seat_controls.c. The first returns whether the touch is a control's. A finger that
 * lands `is_spent` will not tap.
 */
bool seat_touch_control(struct source *source, struct touch touch, bool is_spent);
usec_t seat_controls_deadline(const struct source *source); /* of a long press, or USEC_NEVER */
void seat_controls_wait(struct source *source, usec_t time);
void seat_release_controls(struct source *source); /* lifts the fingers without a tap */
/* Returns whether a list is there, which then has the turn of the wheel. */
bool seat_wheel_list(struct seat *seat, double notches, struct screen_point point);
/* Returns whether a keyboard is shown, which then has the key. A spent one types nothing. */
bool seat_type_key(struct source *source, unsigned code, bool is_spent);
