/* The private side of `struct tilepan`. It runs one command at a time, and queues events. */
#pragma once

#include "client/lib/connection.h"
#include "client/lib/event_queue.h"

/* A value that was handed to the program, and the memory that its strings point into. */
struct held_value {
	json_t *value;
	char *text;
};

struct tilepan {
	struct connection connection;
	struct event_queue queue;
	int poll_fd; /* an epoll set of the two */
	int timeout;
	json_int_t last_id;
	struct error error;

	struct {
		struct held_value held;
		struct tilepan_map map;
		struct tilepan_camera camera;
		struct tilepan_spot pick;
	} result;
	struct {
		struct held_value held;
		struct tilepan_event event;
		struct tilepan_camera camera;
		struct tilepan_spot pick;
	} event;
};

/* Runs a command, and leaves its result in `result.held`. Takes ownership of `params`. */
bool handle_call(struct tilepan *tilepan, const char *method, json_t *params);

/* Like tilepan_next_event(). The held value is the whole event; its text is the parameters. */
int handle_next_event(struct tilepan *tilepan, int timeout);
