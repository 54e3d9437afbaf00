/* One client: its bytes in and out, with limits, so that no client can hold up another. */
#pragma once

#include "rpc/session.h"

struct connection {
	LIST_ENTRY(connection) link;
	struct session session;

	int fd;
	sd_event_source *socket;
	struct scheduler_client turn;
	struct lines in, out;
	bool at_end;  /* it has sent all that it will */
	bool gone;    /* it will read nothing more */
	bool starved; /* `in` holds no whole line */

	usec_t event_sent_at;
	uint64_t dropped; /* events */
	bool owes_camera; /* the last camera event was one of them */
};

/* Takes over the descriptor. One client too many is told so and sent away. */
void connection_accept(struct control *control, int fd);
void connection_destroy(struct connection *connection);

/* Runs its requests for a while, ahead of the queue. It may be gone afterwards. */
void connection_take_turn(struct connection *connection);

static inline bool connection_wants(const struct connection *connection, enum event_id event)
{
	return connection->session.events & 1U << event;
}

/* Queues the event, or counts it as dropped if the client is too far behind or `line` is empty. */
void connection_send_event(struct connection *connection, enum event_id event,
			   const struct lines *line);

/* Queues the requests that have come, since the event loop may get to their sockets only later. */
void connections_receive(struct control *control);
