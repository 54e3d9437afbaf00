/* What the files of this room share. */
#pragma once

#include "base/jobs.h"
#include "kiosk/idle.h"
#include "protocol/commands.h"
#include "rpc/scheduler.h"
#include "rpc/server.h"

struct camera_state {
	struct camera_pose pose;
	bool moving;
};

struct control {
	struct rooms rooms;
	struct listener *listener;
	usec_t start_time;

	struct configurator configurator;
	json_t *configured_settings; /* those that it last gave, or NULL */
	bool has_configured_map;
	struct map_request shown_request;

	LIST_HEAD(, connection) connections;
	int connection_count;
	struct scheduler scheduler;
	struct camera_state announced;	/* by the last camera event */
	struct output announced_output; /* as it was at the last display event */
	struct idle idle;

	/* Apart, so that a screenshot does not wait for a load. */
	struct worker *loader, *encoder, *router;
	uint64_t steering_taps; /* counts them, so that only the latest is followed */
	TAILQ_HEAD(, waiter) waiters;
	TAILQ_HEAD(, shot) shots;
};

/* Call it when they have changed, so that nothing is worked out for an event that nobody wants. */
void control_review_subscribers(struct control *control);

/* Sends an event to its subscribers. Takes over `params`. */
void control_emit(struct control *control, enum event_id event, json_t *params);
