/*
 * Runs commands on one connection. They are sent without waiting for replies. The replies come in
 * the same order and are printed at once. Every failure is reported here, and sets the status.
 */
#pragma once

#include <sys/queue.h>

#include "client/ctl/parse_args.h"
#include "client/lib/connection.h"

/* Exit statuses. If several apply, the highest is used. */
enum status {
	STATUS_DONE,
	STATUS_REFUSED,
	STATUS_USAGE,
	STATUS_NO_DAEMON,
};

struct session {
	const struct options *options;
	struct connection connection;
	STAILQ_HEAD(, pending) pending;
	deadline_t deadline; /* for the oldest pending command */
	bool connected;
	bool watching;		 /* events are printed for as long as the connection lasts */
	bool stopped;		 /* nothing more can be sent, or printed */
	unsigned long long line; /* of the input that is being read, or 0 */
	enum status status;
};

void session_init(struct session *session, const struct options *options);
void session_connect(struct session *session);

/* Reports a failure of the current line. */
void session_fail(struct session *session, enum status status, const struct error *error);

/* These queue a command. The second takes over a request or a batch, and gives it new ids. */
void session_command(struct session *session, const struct parsed_args *args);
void session_request(struct session *session, json_t *message);

/*
 * Waits until something happens, and deals with it. True if `input_fd` (or -1) is readable and
 * there is room for more commands.
 */
bool session_step(struct session *session, int input_fd);

/* Waits for every answer, or after a `watch` for the session to stop. Then it disconnects. */
void session_finish(struct session *session);

/* `tilepanctl -`: queues the command on each line of standard input, even after one fails. */
void stdin_mode_run(struct session *session);
