/* All the clients: taking them on, serving them between frames, and sending them events. */
#pragma once

#include "rpc/client_memory.h"
#include "rpc/connection.h"

struct server {
	sd_event *loop;
	struct service service;
	struct scheduler scheduler;
	struct client_memory memory;
	LIST_HEAD(, connection) connections;
};

/* `server` is all zeroes. Clear it before the jobs are destroyed. */
bool server_init(struct server *server, sd_event *loop, const struct service *service,
		 struct budget *budget, struct error *error);
void server_clear(struct server *server);

/* Takes over the descriptor. One client too many is told so and sent away. */
void server_accept(struct server *server, int fd);

/* Runs the requests of clients that await each reply now, not when the event loop gets to them. */
void server_serve_interactive(struct server *server);
/* The same for one client. It may be gone afterwards. */
void server_serve_session(struct session *session);

/*
 * Sends away the stalled client that holds the most memory. False if even all would free too
 * little.
 */
bool server_drop_stalled(void *server, size_t lacking);

bool server_has_subscriber(const struct server *server, enum event_id event);
/* Sends an event to its subscribers. Takes over `params`. */
void server_emit(struct server *server, enum event_id event, json_t *params);
/* The same, but not to those that subscribe to the other event. */
void server_emit_unless(struct server *server, enum event_id event, enum event_id other,
			json_t *params);
