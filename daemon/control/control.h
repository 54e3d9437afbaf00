/* The socket's side of the daemon: clients, their requests, and the events that they get. */
#pragma once

#include "base/pool.h"
#include "control/listener.h"
#include "input/input.h"
#include "map/load.h"
#include "render/renderer.h"

/* What requests act on. */
struct rooms {
	sd_event *loop;
	struct budget *budget;
	struct scene *scene;
	struct output *output;
	struct renderer *renderer;
	struct input *input;
};

struct control;

/* The rooms and the listener must outlast it. It takes no client before control_serve(). */
struct control *control_create(const struct rooms *rooms, struct listener *listener,
			       struct error *error);
void control_destroy(struct control *control);

void control_serve(struct control *control);

/* Loads and shows a map that no client asked for. `done` gets NULL, or why it failed. */
bool control_load(struct control *control, const struct map_request *request,
		  void (*done)(void *data, const struct error *error), void *data,
		  struct error *error);

/* Tell the subscribers. */
void control_tap(struct control *control, struct screen_point point);
void control_long_press(struct control *control, struct screen_point point);
void control_device(struct control *control, struct input_device_info info, bool added);
void control_key(struct control *control, const char *name, bool down);

/* There was input, which ends idleness. Returns whether it woke the display. */
bool control_activity(struct control *control, bool wakes);

/* Glides to the `home` setting, or without one to the middle of the map. */
void control_go_home(struct control *control);
