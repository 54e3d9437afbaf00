#include "rpc/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/geometry.h"

/* Requests are read ahead up to here while earlier ones wait. */
#define READ_AHEAD ((size_t)32 * 1024)

#define STALL_TIME (10 * USEC_PER_SEC)
#define ROOM_RETRY USEC_PER_SEC

static bool is_congested(const struct connection *connection)
{
	return !connection->gone &&
	       (lines_size(&connection->out) >= WIRE_MAX_UNREAD || connection->lacks_room);
}

static bool drops_events(const struct connection *connection)
{
	return client_memory_drops_events(connection->account.memory, lines_size(&connection->out));
}

static bool can_run(const struct connection *connection)
{
	return session_can_continue(&connection->session) && !is_congested(connection) &&
	       (!connection->needs_input || session_is_busy(&connection->session));
}

static bool is_finished(const struct connection *connection)
{
	const struct session *session = &connection->session;

	if (session->broken)
		return true;
	if (!connection->at_end || lines_size(&connection->in) > 0)
		return false;
	if (session_is_busy(session))
		return connection->gone && session_can_be_dropped(session);
	return connection->gone || (lines_size(&connection->out) == 0 && !session->events);
}

/* Sets what the connection waits for, from its state. */
static void rearm(struct connection *connection)
{
	bool reads = !connection->at_end && !is_congested(connection) &&
		     (connection->needs_input ||
		      (connection->reads_ahead && lines_size(&connection->in) < READ_AHEAD));
	bool writes = lines_size(&connection->out) > 0;

	sd_event_source_set_io_events(connection->socket,
				      (reads ? EPOLLIN : 0) | (writes ? EPOLLOUT : 0));
	/* A hang-up is reported whatever is asked for, again and again. */
	sd_event_source_set_enabled(connection->socket,
				    reads || !connection->gone ? SD_EVENT_ON : SD_EVENT_OFF);
	if (can_run(connection) || is_finished(connection))
		scheduler_join(connection->scheduler, &connection->turn);
	else
		scheduler_leave(&connection->turn);
}

static bool queue_event(struct connection *connection, enum event_id event, json_t *params)
{
	json_t *message = wire_event(event_names[event], params);
	bool ok = lines_add_json(&connection->out, message, "\n");

	json_decref(message);
	return ok;
}

static void report_dropped(struct connection *connection)
{
	const struct service *service = connection->session.service;

	if (!queue_event(connection, EVENT_DROPPED,
			 json_pack("{sI}", "count", (json_int_t)connection->dropped)))
		return;
	if (connection->owes_camera)
		queue_event(connection, EVENT_CAMERA, service->describe_camera(service->app));
	connection->dropped = 0;
	connection->owes_camera = false;
}

/* What a vanished client sent is still run, so that `echo ... | socat -u` works. */
static void flush(struct connection *connection)
{
	size_t unread = lines_size(&connection->out);

	if (!connection->gone && !lines_send(&connection->out, connection->fd))
		connection->gone = true;
	if (lines_size(&connection->out) < unread) {
		connection->active_at = clock_now();
		connection->lacks_room = false;
	}
	if (connection->gone)
		lines_clear(&connection->out);
	else if (connection->dropped > 0 && !drops_events(connection))
		report_dropped(connection);
}

static void start_next_line(struct connection *connection)
{
	struct error error;
	size_t length;
	char *line;

	switch (lines_take(&connection->in, WIRE_MAX_LINE, connection->at_end, &line, &length)) {
	case LINES_LINE:
		session_start(&connection->session, line, length);
		break;
	case LINES_TOO_LONG:
		error_set(&error, ERROR_LIMIT, "the request line is longer than 1 MiB");
		session_refuse(&connection->session, &error);
		break;
	case LINES_NONE:
		connection->needs_input = true;
	}
}

/*
 * A client that has replies to read can wait for memory, so that its next request is not refused.
 */
static bool make_room(struct connection *connection)
{
	sd_event_source *retry = connection->account.memory->retry;

	if (connection->gone || lines_size(&connection->out) == 0 ||
	    lines_reserve(&connection->out, USUAL_REPLY))
		return true;
	connection->lacks_room = true;
	if (sd_event_source_get_enabled(retry, NULL) <= 0)
		timer_set(retry, clock_now() + ROOM_RETRY);
	return false;
}

static void take_turn(void *data, usec_t length)
{
	struct connection *connection = data;
	struct session *session = &connection->session;
	usec_t end = clock_now() + length, start = clock_thread_time();

	while (can_run(connection) && !session->broken && clock_now() < end) {
		if (session_is_busy(session))
			session_continue(session);
		else if (make_room(connection))
			start_next_line(connection);
	}
	/*
	 * Marks it as waiting for input, or a last request that overran would look like a backlog.
	 */
	if (!session_is_busy(session) && lines_size(&connection->in) == 0)
		start_next_line(connection);
	flush(connection);
	scheduler_end_turn(connection->scheduler, &connection->turn, clock_thread_time() - start,
			   can_run(connection));
	if (is_finished(connection))
		connection_destroy(connection);
	else
		rearm(connection);
}

void connection_take_turn(struct connection *connection)
{
	take_turn(connection, TURN_LENGTH);
}

/* A line that there is no room for is refused, like one that is too long. */
static void refuse_for_memory(struct connection *connection)
{
	if (lines_size(&connection->in) == 0) {
		connection->session.broken = true;
		return;
	}
	connection->in.discarding = true;
	lines_clear(&connection->in);
	session_refuse(&connection->session, &no_room_for_request);
}

static void receive(struct connection *connection)
{
	ssize_t size = lines_read(&connection->in, connection->fd);

	connection->reads_ahead = size >= 0 || errno != ENOMEM;
	if (connection->reads_ahead)
		connection->at_end = size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
	else if (connection->needs_input)
		refuse_for_memory(connection);
	connection->needs_input = false;
	connection->active_at = clock_now();
}

static int on_socket(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct connection *connection = data;

	connection->gone |= (events & (EPOLLHUP | EPOLLERR)) != 0;
	if (events & EPOLLIN)
		receive(connection);
	if (scheduler_is_alone(connection->scheduler, &connection->turn)) {
		connection_take_turn(connection);
	} else {
		flush(connection);
		rearm(connection);
	}
	return 0;
}

bool connection_awaits_request(const struct connection *connection)
{
	return connection->needs_input && !connection->at_end && !is_congested(connection) &&
	       !session_is_busy(&connection->session);
}

void connection_receive(struct connection *connection)
{
	receive(connection);
	rearm(connection);
}

void connection_retry(struct connection *connection)
{
	connection->lacks_room = false;
	rearm(connection);
}

size_t connection_stalled_memory(const struct connection *connection, usec_t now)
{
	const struct client_account *account = &connection->account;

	if (now < connection->active_at + STALL_TIME || account->memory->growing == &account->lines)
		return 0;
	if (lines_size(&connection->out) > 0)
		return client_memory_counted(connection->out.capacity);
	if (session_is_waiting(&connection->session))
		return client_memory_counted(lines_size(&connection->session.batch_reply));
	return connection_awaits_request(connection)
		       ? client_memory_counted(connection->in.capacity)
		       : 0;
}

void connection_drop(struct connection *connection)
{
	connection->session.broken = true;
	if (connection_awaits_request(connection))
		lines_clear(&connection->in);
	if (session_is_waiting(&connection->session))
		lines_clear(&connection->session.batch_reply);
	lines_clear(&connection->out);
	rearm(connection);
}

static void on_resumed(struct session *session)
{
	struct connection *connection = CONTAINER_OF(session, struct connection, session);

	connection->active_at = clock_now();
	scheduler_join(connection->scheduler, &connection->turn);
}

void connection_refuse(int fd, const struct error *error)
{
	struct lines out = { 0 };

	session_refuse(&(struct session){ .out = &out }, error);
	lines_send(&out, fd);
	lines_clear(&out);
	close(fd);
}

struct connection *connection_create(int fd, sd_event *loop, struct service *service,
				     struct scheduler *scheduler, struct client_memory *memory)
{
	struct connection *connection = calloc(1, sizeof(*connection));

	if (!connection ||
	    sd_event_add_io(loop, &connection->socket, fd, EPOLLIN, on_socket, connection) < 0) {
		free(connection);
		connection_refuse(fd, &(struct error){ ERROR_LIMIT, "out of memory" });
		return NULL;
	}
	connection->scheduler = scheduler;
	connection->fd = fd;
	connection->needs_input = true;
	connection->turn = (struct scheduler_client){ .take_turn = take_turn, .data = connection };
	connection->session = (struct session){ service, &connection->out, .resumed = on_resumed };
	connection->account = client_account(memory);
	connection->in.account = connection->out.account = &connection->account.lines;
	connection->session.batch_reply.account = connection->session.result_text.account =
		&connection->account.lines;
	return connection;
}

void connection_destroy(struct connection *connection)
{
	struct service *service = connection->session.service;

	LIST_REMOVE(connection, link);
	if (connection->session.events)
		service->subscriptions_changed(service->app);
	session_clear(&connection->session);
	sd_event_source_disable_unref(connection->socket);
	scheduler_leave(&connection->turn);
	close(connection->fd);
	lines_clear(&connection->in);
	lines_clear(&connection->out);
	free(connection);
}

void connection_send_event(struct connection *connection, enum event_id event,
			   const struct lines *line)
{
	usec_t now = clock_now();

	if (drops_events(connection) || lines_size(line) == 0 ||
	    !lines_add(&connection->out, line->bytes, lines_size(line))) {
		connection->dropped++;
		connection->owes_camera |= event == EVENT_CAMERA;
		return;
	}
	/* The first event of a burst is sent at once, and the rest in one write. */
	if (now - connection->event_sent_at >= TURN_LENGTH) {
		connection->event_sent_at = now;
		flush(connection);
	}
	rearm(connection);
}
