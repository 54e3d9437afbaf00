/* `tilepanctl -`: a command on each line of standard input, as words or as JSON. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/ctl/session.h"
#include "protocol/wire.h"

static bool run_words(struct session *session, char *line, struct error *error)
{
	char **words = split_line(line, error);
	struct parsed_args args;

	if (!words)
		return false;

	bool valid = parse_args(&args, words, NULL, error);

	if (valid && !args.verb.method)
		valid = fail(error, ERROR_METHOD, "\"%s\" is for the command line only",
			     args.verb.command.name);
	if (valid)
		session_command(session, &args);
	json_decref(args.params);
	free((void *)words);
	return valid;
}

static bool run_line(struct session *session, char *line, size_t length, struct error *error)
{
	char first = line[strspn(line, " \t")];

	if (strlen(line) != length)
		return fail(error, ERROR_PARSE,
			    "it holds a NUL byte: the input must be UTF-8 text");
	if (first == '#')
		return true;
	if (first != '{' && first != '[')
		return run_words(session, line, error);

	json_t *message = wire_parse(line, length, error);

	if (!message)
		return false;
	session_request(session, message);
	return true;
}

/* Lines are queued one at a time: lines_take() skips blank ones, but messages must count them. */
static void run_piece(struct session *session, struct lines *input, const char *bytes, size_t size,
		      bool at_end)
{
	struct error error;
	size_t length;
	char *line;
	bool valid = lines_add(input, bytes, size) || fail_memory(&error);

	switch (lines_take(input, WIRE_MAX_LINE, at_end, &line, &length)) {
	case LINES_NONE:
		break;
	case LINES_LINE:
		valid = valid && run_line(session, line, length, &error);
		break;
	case LINES_TOO_LONG:
		valid = fail(&error, ERROR_LIMIT, "it is longer than %zu bytes", WIRE_MAX_LINE);
		break;
	}
	if (!valid)
		session_fail(session, STATUS_USAGE, &error);
}

/* False at the end of the input. */
static bool read_some(struct session *session, struct lines *input)
{
	char bytes[16 * 1024];
	ssize_t size = read(STDIN_FILENO, bytes, sizeof(bytes));
	struct error error;

	if (size < 0 && (errno == EINTR || errno == EAGAIN))
		return true;
	if (size < 0) {
		error_set(&error, ERROR_UNREADABLE, "cannot read the input: %s", strerror(errno));
		session_fail(session, STATUS_USAGE, &error);
		return false;
	}
	if (size == 0)
		run_piece(session, input, "", 0, true);
	for (const char *start = bytes, *end = bytes + size; start < end;) {
		const char *newline = memchr(start, '\n', (size_t)(end - start));
		const char *next = newline ? newline + 1 : end;

		run_piece(session, input, start, (size_t)(next - start), false);
		session->line += newline != NULL;
		start = next;
	}
	return size > 0;
}

void stdin_mode_run(struct session *session)
{
	struct lines input = { 0 };
	bool more = true;

	session_connect(session);
	session->line = 1;
	while (more && !session->stopped) {
		if (session_step(session, STDIN_FILENO))
			more = read_some(session, &input);
	}
	lines_clear(&input);
}
