#include "rpc/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/timer.h"
#include "protocol/address.h"

#define GROUP "tilepan"
#define RETRY_DELAY (100 * USEC_PER_MSEC)

struct listener {
	int fd;
	struct sockaddr_un address;
	struct stat file; /* the one that we made, if any */
	sd_event_source *source, *retry;
	void (*accepted)(void *data, int fd);
	void *data;
};

static bool explain(const struct listener *listener, struct error *error)
{
	return fail(error, ERROR_NOT_NOW, "cannot listen on %s: %s", listener_path(listener),
		    strerror(errno));
}

static bool inherit(struct listener *listener, struct error *error)
{
	socklen_t size = sizeof(listener->address) - 1;

	listener->fd = SD_LISTEN_FDS_START;
	if (sd_is_socket_unix(listener->fd, SOCK_STREAM, true, NULL, 0) <= 0)
		return fail(error, ERROR_PARAMS,
			    "what systemd passed is not a listening Unix stream socket");
	return (getsockname(listener->fd, (struct sockaddr *)&listener->address, &size) == 0 &&
		fcntl(listener->fd, F_SETFL, O_NONBLOCK) == 0) ||
	       explain(listener, error);
}

/* Only a socket that refuses connections is stale. */
static bool remove_stale(const struct listener *listener, struct error *error)
{
	const char *path = listener_path(listener);
	struct stat file;

	if (lstat(path, &file) < 0)
		return true;
	if (!S_ISSOCK(file.st_mode))
		return fail(error, ERROR_NOT_NOW, "cannot listen on %s: it is not a socket", path);

	int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

	if (probe < 0)
		return explain(listener, error);

	int status = connect(probe, (const struct sockaddr *)&listener->address,
			     sizeof(listener->address));
	int cause = errno;

	close(probe);
	if (status == 0 || cause == EAGAIN)
		return fail(error, ERROR_NOT_NOW, "%s is in use: another daemon is running", path);
	errno = cause;
	return (cause == ECONNREFUSED && unlink(path) == 0) || explain(listener, error);
}

static bool share_with_group(const struct listener *listener, struct error *error)
{
	const struct group *group = getgrnam(GROUP);

	return !group || geteuid() != 0 || chown(listener_path(listener), 0, group->gr_gid) == 0 ||
	       explain(listener, error);
}

static bool make_socket(struct listener *listener, const char *path, struct error *error)
{
	struct addresses addresses;

	if (!address_list(path, &addresses, error))
		return false;
	listener->address = addresses.at[geteuid() == 0 ? addresses.count - 1 : 0];
	path = listener_path(listener);

	bool system = !addresses.named && strcmp(path, ADDRESS_SYSTEM) == 0;

	if (system && mkdir(ADDRESS_SYSTEM_DIRECTORY, 0755) < 0 && errno != EEXIST)
		return fail(
			error, ERROR_NOT_NOW,
			"cannot make %s: %s; name a socket with --socket or set XDG_RUNTIME_DIR",
			ADDRESS_SYSTEM_DIRECTORY, strerror(errno));
	if (!remove_stale(listener, error))
		return false;
	listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (listener->fd < 0)
		return explain(listener, error);

	/* Mode 0660 from the first moment. */
	mode_t mask = umask(0117);
	int status = bind(listener->fd, (struct sockaddr *)&listener->address,
			  sizeof(listener->address));

	umask(mask);
	if (status < 0 || listen(listener->fd, SOMAXCONN) < 0 || stat(path, &listener->file) < 0)
		return explain(listener, error);
	return !system || share_with_group(listener, error);
}

static int on_client(sd_event_source *source, int fd, uint32_t events, void *data)
{
	struct listener *listener = data;
	int client = accept4(fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);

	if (client >= 0) {
		listener->accepted(listener->data, client);
	} else if (errno != EAGAIN && errno != ECONNABORTED) {
		/* Out of descriptors or memory. The client stays queued; don't spin on it. */
		sd_event_source_set_enabled(source, SD_EVENT_OFF);
		timer_set(listener->retry, clock_now() + RETRY_DELAY);
	}
	return 0;
}

static int on_retry(sd_event_source *source, usec_t time, void *data)
{
	struct listener *listener = data;

	return sd_event_source_set_enabled(listener->source, SD_EVENT_ON);
}

static bool watch(struct listener *listener, sd_event *loop, struct error *error)
{
	if (sd_event_add_io(loop, &listener->source, listener->fd, EPOLLIN, on_client, listener) <
	    0)
		return fail_memory(error);
	sd_event_source_set_enabled(listener->source, SD_EVENT_OFF);
	listener->retry = timer_add(loop, on_retry, listener, error);
	return listener->retry != NULL;
}

struct listener *listener_create(sd_event *loop, const char *path, struct error *error)
{
	struct listener *listener = calloc(1, sizeof(*listener));

	if (!listener)
		return no_memory(error);
	listener->fd = -1;

	bool ok = sd_listen_fds(true) > 0 ? inherit(listener, error)
					  : make_socket(listener, path, error);

	if (ok && watch(listener, loop, error))
		return listener;
	listener_destroy(listener);
	return NULL;
}

void listener_destroy(struct listener *listener)
{
	struct stat file;

	if (!listener)
		return;
	if (listener->file.st_ino && stat(listener_path(listener), &file) == 0 &&
	    file.st_ino == listener->file.st_ino && file.st_dev == listener->file.st_dev)
		unlink(listener_path(listener));
	sd_event_source_disable_unref(listener->source);
	sd_event_source_disable_unref(listener->retry);
	if (listener->fd >= 0)
		close(listener->fd);
	free(listener);
}

void listener_start(struct listener *listener, void (*accepted)(void *data, int fd), void *data)
{
	listener->accepted = accepted;
	listener->data = data;
	sd_event_source_set_enabled(listener->source, SD_EVENT_ON);
}

const char *listener_path(const struct listener *listener)
{
	return listener->address.sun_path;
}
