#include "client/ctl/session.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/ctl/print.h"

/* Input waits while this much is unsent, so memory does not grow with its length. */
#define MAX_UNSENT ((size_t)64 * 1024)
#define RETRY_MS 50

/* A command, or a batch, that has not been answered yet. */
struct pending {
	STAILQ_ENTRY(pending) link;
	unsigned long long line;
	json_t *file; /* for a screenshot, or NULL */
	bool watch;
	bool untimed;
	bool calibrates;
};

void session_init(struct session *session, const struct options *options)
{
	*session = (struct session){ .options = options, .deadline = DEADLINE_NEVER };
	STAILQ_INIT(&session->pending);
}

static void restart_timeout(struct session *session)
{
	const struct pending *oldest = STAILQ_FIRST(&session->pending);

	session->deadline =
		deadline_in(!oldest || oldest->untimed ? -1 : session->options->timeout);
}

static void drop_oldest(struct session *session)
{
	struct pending *oldest = STAILQ_FIRST(&session->pending);

	STAILQ_REMOVE_HEAD(&session->pending, link);
	json_decref(oldest->file);
	free(oldest);
	restart_timeout(session);
}

static void report(struct session *session, unsigned long long line, enum status status,
		   const struct error *error)
{
	fflush(stdout);
	if (line)
		fprintf(stderr, "tilepanctl: line %llu: %s\n", line, error->message);
	else
		fprintf(stderr, "tilepanctl: %s\n", error->message);
	if (status > session->status)
		session->status = status;
}

void session_fail(struct session *session, enum status status, const struct error *error)
{
	report(session, session->line, status, error);
}

static void give_up(struct session *session, enum status status, const struct error *error)
{
	const struct pending *oldest = STAILQ_FIRST(&session->pending);

	report(session, oldest ? oldest->line : 0, status, error);
	session->stopped = true;
}

void session_connect(struct session *session)
{
	const struct options *options = session->options;
	deadline_t deadline = deadline_in(options->timeout);
	struct error error;

	while (!connection_open(&session->connection, options->socket, deadline, &error)) {
		bool bad_path = error.code != ERROR_DISCONNECTED;

		if (bad_path || !options->wait_daemon || deadline_left(deadline) == 0) {
			give_up(session, bad_path ? STATUS_USAGE : STATUS_NO_DAEMON, &error);
			return;
		}
		poll(NULL, 0, RETRY_MS);
	}
	session->connected = true;
}

/* Every request gets an id, so that each line has one reply and no failure goes unseen. */
static bool prepare(json_t *request, struct pending *pending, struct error *error)
{
	const char *method = json_string_value(json_object_get(request, "method"));
	const struct command *command = method ? command_find(method) : NULL;

	/* These have their own limit, `max`. */
	if (command == &commands[COMMAND_WAIT] || command == &commands[COMMAND_CALIBRATE])
		pending->untimed = true;
	if (json_is_object(request) &&
	    json_object_set_new(request, "id", json_integer((json_int_t)pending->line)) < 0)
		return fail_memory(error);
	return paths_make_absolute(method, json_object_get(request, "params"), error);
}

static bool enqueue(struct session *session, json_t *message, struct pending pending,
		    struct error *error)
{
	for (size_t i = 0; i < json_array_size(message); i++) {
		if (!prepare(json_array_get(message, i), &pending, error))
			return false;
	}
	if (!prepare(message, &pending, error))
		return false;

	struct pending *kept = malloc(sizeof(*kept));

	if (!kept || !connection_queue(&session->connection, message, error)) {
		free(kept);
		return fail_memory(error);
	}
	*kept = pending;
	json_incref(kept->file);
	STAILQ_INSERT_TAIL(&session->pending, kept, link);
	if (kept == STAILQ_FIRST(&session->pending))
		restart_timeout(session);
	return true;
}

static void submit(struct session *session, json_t *message, struct pending pending)
{
	struct error error;

	pending.line = session->line;
	if (!enqueue(session, message, pending, &error))
		session_fail(session, STATUS_REFUSED, &error);
	json_decref(message);
}

void session_request(struct session *session, json_t *message)
{
	submit(session, message, (struct pending){ 0 });
}

static bool check_screenshot(const struct session *session, const json_t *file, struct error *error)
{
	if (!file)
		return session->options->json ||
		       fail(error, ERROR_PARAMS, "file is missing: where should the picture go?");
	if (strcmp(json_string_value(file), SCREENSHOT_STDOUT) == 0 && isatty(STDOUT_FILENO))
		return fail(error, ERROR_PARAMS, "a PNG is not for a terminal: name a file");
	return true;
}

void session_command(struct session *session, const struct parsed_args *args)
{
	bool watch = args->verb.kind == VERB_WATCH;
	struct pending pending = { .watch = watch,
				   .untimed = watch,
				   .calibrates = args->verb.kind == VERB_CALIBRATE };
	json_t *params = args->params;
	struct error error;

	if (args->verb.kind == VERB_SCREENSHOT) {
		pending.file = json_object_get(params, "file");
		params = NULL;
		if (!check_screenshot(session, pending.file, &error)) {
			session_fail(session, STATUS_USAGE, &error);
			return;
		}
	}
	if (!session->connected)
		session_connect(session);
	if (!session->connected)
		return;

	json_t *request = json_pack("{sssssO*}", "jsonrpc", "2.0", "method", args->verb.method,
				    "params", params);

	submit(session, request, pending);
}

static void show_reply(struct session *session, const struct pending *pending, const json_t *reply)
{
	const char *file = json_string_value(pending->file);
	struct error error;
	json_t *result = message_result(reply, &error);

	if (!result || (file && !screenshot_save(result, pending->file, &error)))
		report(session, pending->line, STATUS_REFUSED, &error);
	else if (pending->watch)
		session->watching = true;
	else if (file && strcmp(file, SCREENSHOT_STDOUT) == 0)
		return;
	else if (session->options->fields)
		print_fields(session->options->fields, result, NULL);
	else if (session->options->json)
		print_json(result);
	else if (json_is_array(json_object_get(result, "requests")))
		print_json_lines(json_object_get(result, "requests"));
	else if (pending->calibrates)
		print_config_line("calibration", json_object_get(result, "matrix"));
	else
		print_outline(result);
}

static void show_message(struct session *session, const json_t *message)
{
	const struct pending *oldest = STAILQ_FIRST(&session->pending);
	const char *event = message_event(message);

	if (event && session->options->fields) {
		print_fields(session->options->fields, json_object_get(message, "params"), event);
	} else if (event) {
		print_json(message);
	} else if (!oldest) {
		/* The daemon sends a reply without a request only when it refuses a client. */
		show_reply(session, &(struct pending){ 0 }, message);
	} else {
		for (size_t i = 0; i < json_array_size(message); i++)
			show_reply(session, oldest, json_array_get(message, i));
		if (!json_is_array(message))
			show_reply(session, oldest, message);
		drop_oldest(session);
	}
}

static void receive(struct session *session)
{
	struct error error;
	json_t *message;

	connection_exchange(&session->connection);
	while (connection_take(&session->connection, &message, &error)) {
		if (!message)
			return;
		show_message(session, message);
		json_decref(message);
	}
	give_up(session, STATUS_NO_DAEMON, &error);
}

static void flush(struct session *session)
{
	struct error error;

	if (fflush(stdout) == 0 && !ferror(stdout))
		return;
	error_set(&error, ERROR_INTERNAL, "cannot write the output: %s", strerror(errno));
	give_up(session, STATUS_REFUSED, &error);
}

bool session_step(struct session *session, int input_fd)
{
	bool has_room = lines_size(&session->connection.out) < MAX_UNSENT;
	struct pollfd fds[] = {
		connection_pollfd(&session->connection),
		{ .fd = has_room ? input_fd : -1, .events = POLLIN },
		/* Polling stdout ends `watch | head -1` at once, not at the next event. */
		{ .fd = session->watching && input_fd < 0 ? STDOUT_FILENO : -1 },
	};
	struct error error;

	poll(fds, sizeof(fds) / sizeof(*fds), deadline_left(session->deadline));

	deadline_t woken = deadline_now();

	if (fds[0].revents)
		receive(session);
	flush(session);
	/* Time spent waiting for a slow reader of the output does not count toward the timeout. */
	if (session->deadline != DEADLINE_NEVER)
		session->deadline += deadline_now() - woken;
	if (!session->stopped && deadline_left(session->deadline) == 0) {
		error_set(&error, ERROR_TIMEOUT, "the daemon did not answer within %g s",
			  session->options->timeout / 1000.0);
		give_up(session, STATUS_NO_DAEMON, &error);
	}
	if (fds[2].revents)
		session->watching = false;
	return fds[1].revents && !session->stopped;
}

void session_finish(struct session *session)
{
	while (!session->stopped && (!STAILQ_EMPTY(&session->pending) || session->watching))
		session_step(session, -1);
	while (!STAILQ_EMPTY(&session->pending))
		drop_oldest(session);
	if (session->connected)
		connection_close(&session->connection);
}
