/*
 * Whose requests run next. Clients that have just asked go before those with a backlog, so one that
 * awaits each reply does not wait for a turn of every client that floods.
 */
#pragma once

#include <sys/queue.h>

#include "base/timer.h"

/* How long a client's requests may run before the others, and the screen, are seen to. */
#define TURN_LENGTH USEC_PER_MSEC

TAILQ_HEAD(rota_queue, rota_member);

struct rota_member {
	TAILQ_ENTRY(rota_member) link;
	struct rota_queue *queue; /* the one that it is in, or NULL */
	usec_t usual_work;	  /* in a turn: a moving mean */
	bool is_greedy;		  /* its last turn left work over, or its turns usually overrun */
	/* It is in no queue by then, and may join again. */
	void (*take_turn)(void *data, usec_t length);
	void *data;
};

struct rota {
	struct rota_queue modest, greedy;
	sd_event_source *alarm;
	const struct rota_member *last; /* to have had a turn; only ever compared */
};

bool rota_init(struct rota *rota, sd_event *loop, struct error *error);
void rota_clear(struct rota *rota);

/* Joining twice, or leaving twice, changes nothing. */
void rota_join(struct rota *rota, struct rota_member *member);
void rota_leave(struct rota_member *member);

/* Takes it out of its queue, since the turn decides which one it joins next. */
void rota_end_turn(struct rota *rota, struct rota_member *member, usec_t worked, bool has_more);

/* Now, and not when the event loop gets to it. It must not be called during a turn. */
void rota_serve_modest(struct rota *rota);

/* Whether it had the last turn and nobody waits, so that it need not queue. */
bool rota_is_alone(const struct rota *rota, const struct rota_member *member);
