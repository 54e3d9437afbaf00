#include "client/lib/handle.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "protocol/wire.h"

#define DEFAULT_TIMEOUT 30000

static bool watch(int poll_fd, int fd)
{
	return epoll_ctl(poll_fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){ .events = EPOLLIN }) ==
	       0;
}

static bool open_descriptors(struct tilepan *tilepan)
{
	if (!event_queue_init(&tilepan->queue))
		return false;
	tilepan->poll_fd = epoll_create1(EPOLL_CLOEXEC);
	return tilepan->poll_fd >= 0 && watch(tilepan->poll_fd, tilepan->connection.fd) &&
	       watch(tilepan->poll_fd, tilepan->queue.fd);
}

struct tilepan *tilepan_connect(const char *path)
{
	struct tilepan *tilepan = calloc(1, sizeof(*tilepan));
	int cause;

	if (!tilepan)
		return NULL;
	tilepan->poll_fd = -1;
	tilepan->timeout = DEFAULT_TIMEOUT;
	if (!connection_open(&tilepan->connection, path, deadline_in(DEFAULT_TIMEOUT),
			     &(struct error){ 0 })) {
		cause = errno;
		free(tilepan);
	} else if (!open_descriptors(tilepan)) {
		cause = errno;
		tilepan_close(tilepan);
	} else {
		return tilepan;
	}
	errno = cause;
	return NULL;
}

static void release_value(struct held_value *held)
{
	json_decref(held->value);
	free(held->text);
}

static bool hold_value(struct held_value *held, json_t *value, const json_t *shown,
		       struct error *error)
{
	release_value(held);
	held->value = json_incref(value);
	held->text = shown ? json_dumps(shown, WIRE_JSON_FLAGS) : strdup("{}");
	return held->text || fail_memory(error);
}

void tilepan_close(struct tilepan *tilepan)
{
	if (!tilepan)
		return;
	if (tilepan->poll_fd >= 0)
		close(tilepan->poll_fd);
	connection_close(&tilepan->connection);
	event_queue_finish(&tilepan->queue);
	release_value(&tilepan->result.held);
	release_value(&tilepan->event.held);
	free(tilepan);
}

void tilepan_set_timeout(struct tilepan *tilepan, int milliseconds)
{
	tilepan->timeout = milliseconds;
}

int tilepan_error_code(const struct tilepan *tilepan)
{
	return tilepan->error.code;
}

const char *tilepan_error_message(const struct tilepan *tilepan)
{
	return tilepan->error.message;
}

int tilepan_get_fd(const struct tilepan *tilepan)
{
	return tilepan->poll_fd;
}

/* An error reply has a null id if the daemon failed before it read the request's id. */
static bool answers_last_call(const struct tilepan *tilepan, const json_t *reply)
{
	const json_t *id = json_object_get(reply, "id");

	return json_is_null(id) || json_integer_value(id) == tilepan->last_id;
}

/*
 * Exchanges data with the daemon once, and handles every complete message, so that none stays in a
 * buffer where the program's poll cannot see it. `reply` is NULL when no call is waiting.
 */
static bool receive(struct tilepan *tilepan, json_t **reply, struct error *error)
{
	json_t *message;

	connection_exchange(&tilepan->connection);
	while (connection_take(&tilepan->connection, &message, error)) {
		if (!message)
			return true;
		if (message_event(message))
			event_queue_push(&tilepan->queue, message);
		else if (reply && !*reply && answers_last_call(tilepan, message))
			*reply = message;
		else
			json_decref(message);
	}
	return false;
}

/* False once the deadline has passed. */
static bool await_socket(struct tilepan *tilepan, deadline_t deadline)
{
	struct pollfd socket = connection_pollfd(&tilepan->connection);
	int left = deadline_left(deadline);

	if (left != 0)
		poll(&socket, 1, left);
	return left != 0;
}

static json_t *await_reply(struct tilepan *tilepan, struct error *error)
{
	deadline_t deadline = deadline_in(tilepan->timeout);
	json_t *reply = NULL;

	while (receive(tilepan, &reply, error) && !reply) {
		if (!await_socket(tilepan, deadline))
			return fail_null(error, ERROR_TIMEOUT,
					 "the daemon did not answer within %d ms",
					 tilepan->timeout);
	}
	return reply;
}

static bool send_request(struct tilepan *tilepan, const char *method, json_t *params,
			 struct error *error)
{
	json_t *request = json_pack("{sssIssso}", "jsonrpc", "2.0", "id", ++tilepan->last_id,
				    "method", method, "params", params);

	if (!request)
		return fail(error, ERROR_REQUEST, "method must be a command's name");

	bool queued = paths_make_absolute(method, params, error) &&
		      connection_queue(&tilepan->connection, request, error);

	json_decref(request);
	return queued;
}

bool handle_call(struct tilepan *tilepan, const char *method, json_t *params)
{
	struct error *error = &tilepan->error;

	if (!send_request(tilepan, method, params, error))
		return false;

	json_t *reply = await_reply(tilepan, error);
	json_t *result = reply ? message_result(reply, error) : NULL;
	bool done = result && hold_value(&tilepan->result.held, result, result, error);

	json_decref(reply);
	if (done)
		tilepan->error = (struct error){ (enum error_code)TILEPAN_OK, "" };
	return done;
}

int handle_next_event(struct tilepan *tilepan, int timeout)
{
	deadline_t deadline = deadline_in(timeout);
	bool connected = true;

	while (tilepan->queue.count == 0 && connected) {
		connected = receive(tilepan, NULL, &tilepan->error);
		if (connected && tilepan->queue.count == 0 && !await_socket(tilepan, deadline))
			break;
	}

	json_t *event = event_queue_pop(&tilepan->queue);

	if (!event && !connected)
		return -1;
	tilepan->error = (struct error){ (enum error_code)TILEPAN_OK, "" };
	if (!event)
		return 0;

	bool is_held = hold_value(&tilepan->event.held, event, json_object_get(event, "params"),
				  &tilepan->error);

	json_decref(event);
	return is_held ? 1 : -1;
}
