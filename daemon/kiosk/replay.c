#include "kiosk/replay.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"

#define MAX_LOGGED 20
#define SEND_AHEAD ((size_t)64 * 1024)

static bool send_more(struct replay *replay, int fd)
{
	size_t length;
	char *line;

	while (lines_size(&replay->out) < SEND_AHEAD &&
	       (replay->sent == 0 || replay->answered > 0) &&
	       lines_take(&replay->requests, SIZE_MAX, true, &line, &length) == LINES_LINE) {
		if (!lines_add_text(&replay->out, "{\"id\":0,") ||
		    !lines_add(&replay->out, line + 1, length - 1) ||
		    !lines_add_text(&replay->out, "\n"))
			return false;
		replay->sent++;
	}
	return lines_send(&replay->out, fd);
}

static bool read_replies(struct replay *replay, int fd)
{
	ssize_t size = lines_read(&replay->in, fd);
	bool is_open = size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
	size_t length;
	char *line;

	while (lines_take(&replay->in, SIZE_MAX, false, &line, &length) == LINES_LINE) {
		json_t *reply = wire_parse(line, length, &(struct error){ 0 });
		const char *cause = json_string_value(
			json_object_get(json_object_get(reply, "error"), "message"));

		replay->answered++;
		/* The file's first line is its version. */
		if (cause && replay->failed++ < MAX_LOGGED)
			log_line("%s:%zu: not restored: %s", replay->path, replay->answered + 1,
				 cause);
		json_decref(reply);
	}
	return is_open && !(replay->answered == 1 && replay->failed == 1);
}

static int on_socket(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct replay *replay = data;
	bool goes_on = read_replies(replay, fd) && send_more(replay, fd);

	if (goes_on && replay->answered < replay->sent) {
		bool writes = lines_size(&replay->out) > 0;

		sd_event_source_set_io_events(source, EPOLLIN | (writes ? EPOLLOUT : 0));
		return 0;
	}
	replay->failed += !goes_on;
	replay_clear(replay);
	replay->done(replay);
	return 0;
}

bool replay_start(struct replay *replay, struct app *app, struct error *error)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) < 0)
		return fail(error, ERROR_LIMIT, "cannot make a socket: %s", strerror(errno));
	server_accept(&app->server, ends[0]);
	if (sd_event_add_io(app->loop, &replay->socket, ends[1], EPOLLOUT, on_socket, replay) < 0) {
		close(ends[1]);
		return fail_memory(error);
	}
	sd_event_source_set_io_fd_own(replay->socket, true);
	return true;
}

void replay_clear(struct replay *replay)
{
	replay->socket = sd_event_source_disable_unref(replay->socket);
	lines_clear(&replay->requests);
	lines_clear(&replay->in);
	lines_clear(&replay->out);
}
