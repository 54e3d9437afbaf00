#include "rpc/server.h"

#include <poll.h>

#include "base/geometry.h"
#include "base/log.h"
#include "base/timer.h"

static int on_memory_retry(sd_event_source *source, usec_t time, void *data)
{
	struct connection *connection;

	LIST_FOREACH(connection, &((struct server *)data)->connections, link)
		connection_retry(connection);
	return 0;
}

bool server_drop_stalled(void *data, size_t lacking)
{
	struct server *server = data;
	struct connection *connection, *worst = NULL;
	usec_t now = clock_now();
	size_t most = 0, total = 0;

	LIST_FOREACH(connection, &server->connections, link) {
		size_t held = connection_stalled_memory(connection, now);

		worst = held > most ? connection : worst;
		most = MAX(most, held);
		total += held;
	}
	if (!worst || client_memory_gain(&server->memory, total) < lacking)
		return false;
	log_line("dropped a stalled client, whose %zu KiB are needed", most / 1024);
	connection_drop(worst);
	return true;
}

bool server_init(struct server *server, sd_event *loop, const struct service *service,
		 struct budget *budget, struct error *error)
{
	server->loop = loop;
	server->service = *service;
	client_memory_init(&server->memory, budget);
	server->memory.retry = timer_add(loop, on_memory_retry, server, error);
	server->memory.budget.reclaim = server_drop_stalled;
	server->memory.budget.data = server;
	return server->memory.retry && scheduler_init(&server->scheduler, loop, error);
}

void server_clear(struct server *server)
{
	while (!LIST_EMPTY(&server->connections))
		connection_destroy(LIST_FIRST(&server->connections));
	scheduler_clear(&server->scheduler);
	sd_event_source_disable_unref(server->memory.retry);
}

void server_accept(struct server *server, int fd)
{
	struct connection *connection;
	struct error error;
	int count = 0;

	LIST_FOREACH(connection, &server->connections, link)
		count++;
	if (count == WIRE_MAX_CLIENTS) {
		error_set(&error, ERROR_LIMIT, "more than %d clients", WIRE_MAX_CLIENTS);
		connection_refuse(fd, &error);
	} else if ((connection = connection_create(fd, server->loop, &server->service,
						   &server->scheduler, &server->memory))) {
		LIST_INSERT_HEAD(&server->connections, connection, link);
	}
}

void server_serve_interactive(struct server *server)
{
	struct connection *idle[WIRE_MAX_CLIENTS], *connection;
	struct pollfd sockets[WIRE_MAX_CLIENTS];
	nfds_t count = 0;

	LIST_FOREACH(connection, &server->connections, link) {
		if (!connection_awaits_request(connection))
			continue;
		sockets[count] = (struct pollfd){ .fd = connection->fd, .events = POLLIN };
		idle[count++] = connection;
	}
	if (count > 0)
		poll(sockets, count, 0);
	for (nfds_t i = 0; i < count; i++) {
		if (sockets[i].revents & POLLIN)
			connection_receive(idle[i]);
	}
	scheduler_serve_interactive(&server->scheduler);
}

void server_serve_session(struct session *session)
{
	connection_take_turn(CONTAINER_OF(session, struct connection, session));
}

bool server_has_subscriber(const struct server *server, enum event_id event)
{
	const struct connection *connection;

	LIST_FOREACH(connection, &server->connections, link) {
		if (connection_wants(connection, event))
			return true;
	}
	return false;
}

void server_emit(struct server *server, enum event_id event, json_t *params)
{
	server_emit_unless(server, event, EVENT_COUNT, params);
}

void server_emit_unless(struct server *server, enum event_id event, enum event_id other,
			json_t *params)
{
	json_t *message = wire_event(event_names[event], params);
	struct connection *connection;
	struct lines line = { 0 };

	if (server_has_subscriber(server, event))
		lines_add_json(&line, message, "\n");
	json_decref(message);
	LIST_FOREACH(connection, &server->connections, link) {
		if (connection_wants(connection, event) && !connection_wants(connection, other))
			connection_send_event(connection, event, &line);
	}
	lines_clear(&line);
}
