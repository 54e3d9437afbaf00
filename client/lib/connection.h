/* A client's end of the socket: messages out and in, without ever blocking. */
#pragma once

#include <poll.h>

#include "client/lib/deadline.h"
#include "client/tilepan.h"
#include "protocol/error.h"
#include "protocol/lines.h"

#define ERROR_DISCONNECTED ((enum error_code)TILEPAN_ERROR_DISCONNECTED)
#define ERROR_TIMEOUT ((enum error_code)TILEPAN_ERROR_TIMEOUT)

struct connection {
	int fd;
	struct lines in, out;
	bool ended; /* nothing more will be read */
};

/* `path` is as for address_list(). On failure errno is set too, and nothing needs closing. */
bool connection_open(struct connection *connection, const char *path, deadline_t deadline,
		     struct error *error);
void connection_close(struct connection *connection);

/* Adds a message to those that connection_exchange() sends. */
bool connection_queue(struct connection *connection, const json_t *message, struct error *error);

/* What to wait for before connection_exchange() can do more. */
struct pollfd connection_pollfd(const struct connection *connection);

/* Sends as much as the socket accepts, and reads some of the data that is waiting. */
void connection_exchange(struct connection *connection);

/*
 * The next message that was read, as a new object or array, or NULL if there is none yet. False
 * once the connection is lost and all that came before has been taken.
 */
bool connection_take(struct connection *connection, json_t **message, struct error *error);

/* An event's name, or NULL if the message is a reply. */
const char *message_event(const json_t *message);

/* The reply's own result, or NULL with the daemon's error. */
json_t *message_result(const json_t *reply, struct error *error);

/* Rewrites the relative paths among a command's parameters. Anything else is left as it is. */
bool paths_make_absolute(const char *method, json_t *params, struct error *error);
