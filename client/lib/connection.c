#include "client/lib/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "protocol/address.h"

/* This is more than a screenshot of the largest screen, even if its PNG does not compress. */
#define MAX_REPLY ((size_t)512 * 1024 * 1024)

/* Returns 0 or an errno. It blocks up to the send timeout, as a full backlog cannot be polled. */
static int connect_by(int fd, const struct sockaddr_un *address, deadline_t deadline)
{
	for (;;) {
		int left = deadline_left(deadline);
		struct timeval limit = { 0 };

		if (left >= 0) /* plus one, since zero would be no limit */
			limit = (struct timeval){ left / 1000, left % 1000 * 1000 + 1 };
		if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof(limit)) < 0)
			return errno;
		if (connect(fd, (const struct sockaddr *)address, sizeof(*address)) == 0)
			return fcntl(fd, F_SETFL, O_NONBLOCK) < 0 ? errno : 0;
		if (errno != EINTR)
			return errno == EAGAIN ? ETIMEDOUT : errno;
	}
}

static bool is_absence(int cause)
{
	return cause == ENOENT || cause == ECONNREFUSED;
}

static void explain(const struct addresses *addresses, const char *path, int cause,
		    struct error *error)
{
	if (is_absence(cause))
		error_set(error, ERROR_DISCONNECTED,
			  "no daemon listens at %s%s%s: start tilepand, or name its socket",
			  addresses->at[0].sun_path, addresses->count > 1 ? " or " : "",
			  addresses->count > 1 ? addresses->at[1].sun_path : "");
	else if (cause == EACCES && strcmp(path, ADDRESS_SYSTEM) == 0)
		error_set(error, ERROR_DISCONNECTED,
			  "no permission to use %s: join the group tilepan "
			  "(sudo usermod -aG tilepan $USER) and log in again",
			  path);
	else if (cause == EACCES)
		error_set(error, ERROR_DISCONNECTED,
			  "no permission to use %s: it is for its owner and its group", path);
	else
		error_set(error, ERROR_DISCONNECTED, "cannot connect to %s: %s", path,
			  strerror(cause));
}

bool connection_open(struct connection *connection, const char *path, deadline_t deadline,
		     struct error *error)
{
	struct addresses addresses;
	int cause = ENOENT;

	if (!address_list(path, &addresses, error)) {
		errno = error->code == ERROR_LIMIT ? ENAMETOOLONG : EINVAL;
		return false;
	}
	for (int i = 0; i < addresses.count && cause != ETIMEDOUT; i++) {
		int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
		int result = fd < 0 ? errno : connect_by(fd, &addresses.at[i], deadline);

		if (result == 0) {
			*connection = (struct connection){ .fd = fd };
			return true;
		}
		if (fd >= 0)
			close(fd);
		/* The error of a socket that exists is more useful than that of a missing one. */
		if (is_absence(cause) || !is_absence(result)) {
			cause = result;
			explain(&addresses, addresses.at[i].sun_path, cause, error);
		}
	}
	errno = cause;
	return false;
}

void connection_close(struct connection *connection)
{
	close(connection->fd);
	lines_clear(&connection->in);
	lines_clear(&connection->out);
}

bool connection_queue(struct connection *connection, const json_t *message, struct error *error)
{
	return lines_add_json(&connection->out, message, "\n") || fail_memory(error);
}

struct pollfd connection_pollfd(const struct connection *connection)
{
	return (struct pollfd){
		.fd = connection->fd,
		.events = lines_size(&connection->out) > 0 ? POLLIN | POLLOUT : POLLIN,
	};
}

/* shutdown() keeps the descriptor readable, so a program that polls it notices the end. */
static void end(struct connection *connection)
{
	shutdown(connection->fd, SHUT_RDWR);
	connection->ended = true;
}

void connection_exchange(struct connection *connection)
{
	/* Reading goes on after a failed send: the daemon may have said why it hung up. */
	if (!lines_send(&connection->out, connection->fd)) {
		lines_clear(&connection->out);
		shutdown(connection->fd, SHUT_RDWR);
	}
	if (connection->ended)
		return;

	ssize_t size = lines_read(&connection->in, connection->fd);

	if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
		end(connection);
}

static bool is_message(const json_t *value)
{
	return json_is_array(value) || message_event(value) || json_object_get(value, "result") ||
	       json_object_get(value, "error");
}

bool connection_take(struct connection *connection, json_t **message, struct error *error)
{
	char *line;
	size_t length;
	enum lines_result found = lines_take(&connection->in, MAX_REPLY, false, &line, &length);

	*message = NULL;
	if (found == LINES_NONE)
		return !connection->ended ||
		       fail(error, ERROR_DISCONNECTED, "the connection to the daemon was lost");

	json_t *value = found == LINES_LINE ? json_loadb(line, length, 0, NULL) : NULL;

	if (is_message(value)) {
		*message = value;
		return true;
	}
	json_decref(value);
	lines_clear(&connection->in);
	end(connection);
	return fail(error, ERROR_DISCONNECTED,
		    "what answers on the socket does not speak JSON-RPC");
}

const char *message_event(const json_t *message)
{
	return json_string_value(json_object_get(message, "method"));
}

json_t *message_result(const json_t *reply, struct error *error)
{
	json_t *result = json_object_get(reply, "result");
	const char *sentence = "the daemon refused without a reason";
	int code = ERROR_INTERNAL;

	if (result)
		return result;
	json_unpack((json_t *)reply, "{s{s?is?s}}", "error", "code", &code, "message", &sentence);
	return fail_null(error, code ? code : ERROR_INTERNAL, "%s", sentence);
}
