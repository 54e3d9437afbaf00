/*
 * Whose requests run next. Clients that have just asked go before those with a backlog, so one that
 * awaits each reply does not wait for a turn of every client that floods.
 */
#pragma once

#include <sys/queue.h>

#include "base/timer.h"

/* How long a client's requests may run before the others, and the screen, are seen to. */
#define TURN_LENGTH USEC_PER_MSEC

TAILQ_HEAD(scheduler_queue, scheduler_client);

struct scheduler_client {
	TAILQ_ENTRY(scheduler_client) link;
	struct scheduler_queue *queue; /* the one that it is in, or NULL */
	usec_t usual_work;	       /* in a turn: a moving mean */
	bool is_backlogged; /* its last turn left work over, or its turns usually overrun */
	/* It is in no queue by then, and may join again. */
	void (*take_turn)(void *data, usec_t length);
	void *data;
};

struct scheduler {
	struct scheduler_queue interactive, backlogged;
	sd_event_source *timer;
	const struct scheduler_client *last; /* to have had a turn; only ever compared */
};

bool scheduler_init(struct scheduler *scheduler, sd_event *loop, struct error *error);
void scheduler_clear(struct scheduler *scheduler);

/* Joining twice, or leaving twice, changes nothing. */
void scheduler_join(struct scheduler *scheduler, struct scheduler_client *client);
void scheduler_leave(struct scheduler_client *client);

/* Takes it out of its queue, since the turn decides which one it joins next. */
void scheduler_end_turn(struct scheduler *scheduler, struct scheduler_client *client, usec_t worked,
			bool has_more);

/* Now, and not when the event loop gets to it. It must not be called during a turn. */
void scheduler_serve_interactive(struct scheduler *scheduler);

/* Whether it had the last turn and nobody waits, so that it need not queue. */
bool scheduler_is_alone(const struct scheduler *scheduler, const struct scheduler_client *client);
