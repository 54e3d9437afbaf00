/* The running daemon: its modules, and the state of the folders above this one. */
#pragma once

#include <limits.h>

#include "input/input.h"
#include "map/formats/load.h"
#include "render/renderer.h"
#include "rpc/server.h"

struct configuration;

struct app {
	sd_event *loop;
	struct budget *budget;
	struct jobs *jobs;
	struct output *output;
	struct scene *scene;
	struct renderer *renderer;
	struct input *input;
	struct server server;
	usec_t start_time;

	/* As the last events told of them. */
	struct {
		struct camera_pose pose;
		bool is_moving;
		struct output output;
	} announced;

	/* Each stage comes once, and not again before there has been input. */
	struct {
		sd_event_source *timer;
		bool announced, dimmed, blanked;
	} idle;

	struct {
		struct job_series series; /* maps are made and freed in the order asked */
		uint64_t last_serial;
		struct map_request shown; /* with no path, the demo */
		char shown_path[PATH_MAX];
	} loader;

	struct {
		/* Fills in one that is all zeroes. The caller releases its values in any case. */
		bool (*read)(void *data, struct configuration *configuration, struct error *error);
		void *data;
		json_t *settings; /* those that it last gave, or NULL */
		bool names_map;
		json_t *scripted; /* the settings that scripts have changed since, or NULL */
	} config;

	struct state *state;   /* NULL without --state */
	struct job *tap_route; /* the search for the last tap, or NULL */
	TAILQ_HEAD(, waiter) waiters;
	TAILQ_HEAD(, screenshot) screenshots;
};
