/* The socket's side of the daemon: clients, their requests, and the events that they get. */
#pragma once

#include <limits.h>

#include "base/pool.h"
#include "input/input.h"
#include "map/formats/load.h"
#include "render/renderer.h"
#include "rpc/listener.h"

/* What requests act on. */
struct rooms {
	sd_event *loop;
	struct budget *budget;
	struct scene *scene;
	struct output *output;
	struct renderer *renderer;
	struct input *input;
};

/* What the daemon itself is told, by its command line and its config file. */
struct configuration {
	char map[PATH_MAX];    /* empty if none is named */
	json_t *settings;      /* an object that params_check() has passed */
	json_t *needs_restart; /* the names of the options that differ from those in force */
};

struct configurator {
	/* Fills in one that is all zeroes. The caller releases its values, whatever the result. */
	bool (*read)(void *data, struct configuration *configuration, struct error *error);
	void *data;
};

struct control;

/* The rooms and the listener must outlast it. It takes no client before control_serve(). */
struct control *control_create(const struct rooms *rooms, struct listener *listener,
			       struct configurator configurator, struct error *error);
void control_destroy(struct control *control);

void control_serve(struct control *control);

/* Does what `reload` does, with no client. `done` gets NULL, or why it failed. */
void control_configure(struct control *control, void (*done)(void *data, const struct error *error),
		       void *data);

/* Tell the subscribers. */
void control_tap(struct control *control, struct screen_point point);
void control_long_press(struct control *control, struct screen_point point);
void control_device(struct control *control, struct input_device_info info, bool added);
void control_key(struct control *control, const char *name, bool down);

/* There was input, which ends idleness. Returns whether it woke the display. */
bool control_activity(struct control *control, bool wakes);

/* Glides to the `home` setting, or without one to the middle of the map. */
void control_go_home(struct control *control);
