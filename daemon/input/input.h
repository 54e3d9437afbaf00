/* Fingers, mice and keys, from devices or from requests, turned into camera moves and events. */
#pragma once

#include <systemd/sd-event.h>

#include "input/calibrator.h"
#include "scene/scene.h"

struct input;

struct input_config {
	bool discover;		  /* use every device there is, and those that come later */
	const char *const *paths; /* they must outlast the input */
	size_t path_count;
	bool kiosk;	 /* no key quits or switches the console */
	bool calibrated; /* otherwise each touchscreen uses udev's matrix */
	struct calibration calibration;
};

struct input_device_info {
	const char *path;
	const char *name; /* printable UTF-8 */
	const char *kind; /* see capabilities_kind() */
};

/* A tap or a long press. */
struct tap {
	struct screen_point at;
	const struct item *control; /* that the finger landed on; NULL for the map */
	bool was_long;		    /* this tap's finger has already given a long press */
};

struct input_listener {
	/*
	 * Called before anything else that an input causes. `wakes` asks to wake a blank display;
	 * it is false if the input only ends or continues something. Returns whether it woke.
	 */
	bool (*activity)(void *data, bool wakes);
	/* Keys do not scroll a blank display, so a stuck key costs no CPU. May be NULL. */
	bool (*is_blank)(void *data);
	void (*tap)(void *data, struct tap tap);
	void (*long_press)(void *data, struct tap tap);
	/* A visitor has changed a keyboard's text. */
	void (*text)(void *data, const struct item *keyboard);
	void (*home)(void *data);
	void (*device)(void *data, struct input_device_info info, bool added);
	/* `name` is evdev's, without "KEY_", in lower case. */
	void (*key)(void *data, const char *name, bool down);
	/* A barcode or card reader has typed this ASCII text. */
	void (*scan)(void *data, const char *text);
	/* Only a real keyboard asks for these. They must not suspend or destroy the input. */
	void (*quit)(void *data);
	void (*switch_console)(void *data, int number);
	void *data;
};

struct calibration_listener {
	/* It may be called again, with the same result, until input_stop_calibrating(). */
	void (*measured)(void *data, struct calibration_result result);
	void *data;
};

/* One that starts `suspended` opens no device before input_suspend() ends that. */
struct input *input_create(sd_event *loop, struct scene *scene, const struct input_config *config,
			   bool suspended, const struct input_listener *listener,
			   struct error *error);
void input_destroy(struct input *input);

/* Closes every device while another program or console has the display, so that it gets them. */
void input_suspend(struct input *input, bool suspended);

/* A finger of the `touch` command. Fails, changing nothing, if it moves or lifts while not down. */
bool input_touch(struct input *input, enum touch_phase phase, int slot, struct screen_point point,
		 usec_t time, struct error *error);

/* A key of the `key` command, in any letter case. Fails if evdev has no such name. */
bool input_key(struct input *input, const char *name, bool down, usec_t time, struct error *error);

/*
 * A desktop window's fingers, wheel and keyboard, which count as a device of their own. A mouse is
 * a finger while its button is down. What makes no sense, such as an unknown slot, is ignored.
 */
void input_window_touch(struct input *input, enum touch_phase phase, int slot,
			struct screen_point point, usec_t time);
/* Positive is away from the user, which zooms in. */
void input_window_wheel(struct input *input, double notches, struct screen_point point,
			usec_t time);
/* `code` is evdev's. Esc and Ctrl+C quit, as on any real keyboard. */
void input_window_key(struct input *input, unsigned code, bool down, usec_t time);
/* Lifts the window's fingers without a tap, and releases its keys. Call it when focus is lost. */
void input_window_release(struct input *input, usec_t time);

/*
 * Shows targets, and gives every touch to them, until it is stopped. That changes no matrix. Fails
 * if it has been started already, or if the input is suspended.
 */
bool input_start_calibrating(struct input *input, struct calibration_listener listener,
			     struct error *error);
void input_stop_calibrating(struct input *input);

/* Gives this matrix to every touchscreen and absolute pointer, also to those that come later. */
void input_set_calibration(struct input *input, const struct calibration *calibration);

/* The time of the last input, or of the start if there was none. */
usec_t input_last_time(const struct input *input);

/* False past the last open device. The strings last until the event loop runs again. */
bool input_device(const struct input *input, size_t index, struct input_device_info *info);
