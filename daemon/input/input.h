/* Fingers, mice and keys, from devices or from requests, turned into camera moves and events. */
#pragma once

#include <systemd/sd-event.h>

#include "scene/scene.h"

struct input;

struct input_config {
	bool discover;		  /* use every device there is, and those that come later */
	const char *const *paths; /* they must outlast the input */
	size_t path_count;
	bool kiosk; /* no key quits or switches the console */
};

struct input_listener {
	void (*tap)(void *data, struct screen_point point);
	/* `name` is evdev's, without "KEY_", in lower case. */
	void (*key)(void *data, const char *name, bool down);
	/* Only a real keyboard asks for these. They must not suspend or destroy the input. */
	void (*quit)(void *data);
	void (*switch_console)(void *data, int number);
	void *data;
};

enum touch_phase {
	TOUCH_DOWN,
	TOUCH_MOVE,
	TOUCH_UP,
};

struct input_device_info {
	const char *path;
	const char *name; /* printable UTF-8 */
	const char *kind; /* "multitouch", "touch", "pointer", "mouse" or "keyboard" */
};

struct input *input_create(sd_event *loop, struct scene *scene, const struct input_config *config,
			   const struct input_listener *listener, struct error *error);
void input_destroy(struct input *input);

/* Lets go of every device while another console has the screen, so that one can type there. */
void input_suspend(struct input *input, bool suspended);

/* A finger of the `touch` command. Fails, changing nothing, if it moves or lifts while not down. */
bool input_touch(struct input *input, enum touch_phase phase, int slot, struct screen_point point,
		 usec_t time, struct error *error);

/* A key of the `key` command, in any letter case. Fails if evdev has no such name. */
bool input_key(struct input *input, const char *name, bool down, usec_t time, struct error *error);

/* The time of the last input, or of the start if there was none. */
usec_t input_last_time(const struct input *input);

/* False past the last open device. The strings last until the event loop runs again. */
bool input_device(const struct input *input, size_t index, struct input_device_info *info);
