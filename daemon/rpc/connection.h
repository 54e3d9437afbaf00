/* One client: its bytes in and out, with limits, so that no client can hold up another. */
#pragma once

#include "rpc/client_memory.h"
#include "rpc/scheduler.h"
#include "rpc/session.h"

struct connection {
	LIST_ENTRY(connection) link;
	struct session session;

	struct scheduler *scheduler;
	int fd;
	sd_event_source *socket;
	struct scheduler_client turn;
	struct client_account account;
	struct lines in, out;
	usec_t active_at; /* when bytes last went either way, or its request last ended a wait */
	bool at_end;	  /* it has sent all that it will */
	bool gone;	  /* it will read nothing more */
	bool needs_input; /* `in` holds no whole line */
	bool lacks_room;  /* for its next reply */
	bool reads_ahead; /* unless there was no memory for that */

	usec_t event_sent_at;
	uint64_t dropped; /* events */
	bool owes_camera; /* the last camera event was one of them */
};

/* Takes over the descriptor, even to fail. The connection leaves its list when it ends. */
struct connection *connection_create(int fd, sd_event *loop, struct service *service,
				     struct scheduler *scheduler, struct client_memory *memory);
void connection_destroy(struct connection *connection);

/* Tells a client why it is not served, and closes the descriptor. */
void connection_refuse(int fd, const struct error *error);

/* Whether it has nothing to do until its socket is readable. When it is, it can receive at once. */
bool connection_awaits_request(const struct connection *connection);
void connection_receive(struct connection *connection);

/* If it had no room for a reply, it tries again. */
void connection_retry(struct connection *connection);

/* The memory that it has held for long: unread replies, an unfinished line, or a waiting batch. */
size_t connection_stalled_memory(const struct connection *connection, usec_t now);

/* Frees that memory at once. The connection ends in its next turn. */
void connection_drop(struct connection *connection);

/* Runs its requests for a while, ahead of the queue. It may be gone afterwards. */
void connection_take_turn(struct connection *connection);

static inline bool connection_wants(const struct connection *connection, enum event_id event)
{
	return connection->session.events & 1U << event;
}

/* Queues the event, or counts it as dropped if the client is too far behind or `line` is empty. */
void connection_send_event(struct connection *connection, enum event_id event,
			   const struct lines *line);
