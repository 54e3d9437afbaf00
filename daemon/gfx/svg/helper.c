#include "gfx/svg/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "gfx/svg/helper_protocol.h"

#define PROGRAM "tilepan-svg"
#define LEAST_MEMORY ((size_t)128 << 20)
#define MOST_MEMORY ((size_t)1024 << 20)
/* A request that is no longer wanted may take this long to end, which saves a new process. */
#define GRACE USEC_PER_SEC
#define POLL_MSEC 50

struct svg_helper {
	atomic_uint holders;
	size_t memory_limit;
	pthread_mutex_t lock;
	pid_t pid; /* 0 while there is none */
	int socket;
	unsigned process_count;
	uint32_t document_count;
};

struct exchange {
	struct svg_helper *helper;
	const atomic_bool *cancelled;
	usec_t deadline;
	enum {
		GOING,
		DIED,
		TOO_SLOW,
		CANCELLED
	} state;
};

struct svg_helper *svg_helper_create(const struct budget *budget, struct error *error)
{
	struct svg_helper *helper = calloc(1, sizeof(*helper));

	if (!helper)
		return no_memory(error);
	while (budget->parent)
		budget = budget->parent;
	atomic_init(&helper->holders, 1);
	helper->memory_limit = MIN(MAX(budget->limit, LEAST_MEMORY), MOST_MEMORY);
	pthread_mutex_init(&helper->lock, NULL);
	return helper;
}

struct svg_helper *svg_helper_hold(struct svg_helper *helper)
{
	atomic_fetch_add(&helper->holders, 1);
	return helper;
}

static void stop(struct svg_helper *helper)
{
	if (helper->pid == 0)
		return;
	kill(helper->pid, SIGKILL);
	close(helper->socket);
	TEMP_FAILURE_RETRY(waitpid(helper->pid, NULL, 0));
	helper->pid = 0;
}

void svg_helper_release(struct svg_helper *helper)
{
	if (!helper || atomic_fetch_sub(&helper->holders, 1) > 1)
		return;
	stop(helper);
	pthread_mutex_destroy(&helper->lock);
	free(helper);
}

/* It is beside the daemon where they were built, and in libexec once they are installed. */
static void find_program(char path[PATH_MAX])
{
	char own[PATH_MAX - 64] = "";
	char *slash =
		readlink("/proc/self/exe", own, sizeof(own) - 1) > 0 ? strrchr(own, '/') : NULL;

	if (slash)
		*slash = '\0';
	snprintf(path, PATH_MAX, "%s/" PROGRAM, own);
	if (access(path, X_OK) != 0)
		snprintf(path, PATH_MAX, "%s/../libexec/" PROGRAM, own);
}

/* Returns an errno, or 0. What librsvg prints is dropped, since it can quote the file. */
static int spawn(struct svg_helper *helper, char *path, int socket)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none;
	char limit[32];

	snprintf(limit, sizeof(limit), "%zu", helper->memory_limit);
	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);
	posix_spawn_file_actions_init(&actions);

	bool lacks_memory =
		posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO) ||
		posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY,
						 0) ||
		posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) ||
		posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
	int cause = lacks_memory ? ENOMEM
				 : posix_spawn(&helper->pid, path, &actions, &attributes,
					       (char *[]){ path, limit, NULL }, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return cause;
}

static bool start(struct svg_helper *helper, struct error *error)
{
	char path[PATH_MAX];
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
		return fail(error, ERROR_LIMIT, "cannot start " PROGRAM ": %s", strerror(errno));
	find_program(path);

	int cause = spawn(helper, path, ends[1]);

	close(ends[1]);
	if (cause != 0) {
		close(ends[0]);
		helper->pid = 0;
		return fail(error, cause == ENOENT ? ERROR_NOT_NOW : ERROR_LIMIT,
			    "cannot start %.600s, which draws SVG: %s", path, strerror(cause));
	}
	helper->socket = ends[0];
	helper->process_count++;
	return true;
}

static void await_socket(struct exchange *exchange, short events)
{
	usec_t now = clock_now();

	if (now >= exchange->deadline)
		exchange->state =
			exchange->cancelled && *exchange->cancelled ? CANCELLED : TOO_SLOW;
	else if (exchange->cancelled && *exchange->cancelled)
		exchange->deadline = MIN(exchange->deadline, now + GRACE);
	if (exchange->state == GOING)
		poll(&(struct pollfd){ exchange->helper->socket, events, 0 }, 1, POLL_MSEC);
}

/* It sends for POLLOUT, and receives for POLLIN. */
static void transfer(struct exchange *exchange, short direction, void *bytes, size_t size)
{
	int socket = exchange->helper->socket;

	for (char *next = bytes; size > 0 && exchange->state == GOING;) {
		ssize_t done = direction == POLLOUT
				       ? send(socket, next, size, MSG_DONTWAIT | MSG_NOSIGNAL)
				       : recv(socket, next, size, MSG_DONTWAIT);

		if (done > 0) {
			next += done;
			size -= (size_t)done;
		} else if (done < 0 && (errno == EAGAIN || errno == EINTR)) {
			await_socket(exchange, direction);
		} else {
			exchange->state = DIED;
		}
	}
}

static bool explain(const struct exchange *exchange, struct error *error)
{
	if (exchange->state == CANCELLED)
		return fail(error, ERROR_NOT_NOW, "it was cancelled");
	if (exchange->state == TOO_SLOW)
		return fail(error, ERROR_LIMIT,
			    "it takes more than %d seconds to draw; simplify it, or export a PNG",
			    SVG_TIME_LIMIT);
	return fail(error, ERROR_LIMIT,
		    "librsvg died while drawing it, perhaps for needing more than %zu MiB",
		    exchange->helper->memory_limit >> 20);
}

static bool ask(struct svg_helper *helper, struct svg_document *document,
		struct svg_request request, struct svg_reply *reply, uint32_t *pixels,
		const atomic_bool *cancelled, struct error *error)
{
	struct exchange exchange = { helper, cancelled, clock_now() + SVG_TIME_LIMIT * USEC_PER_SEC,
				     GOING };

	if (request.zoom > 0 && request.zoom == document->slow_zoom)
		exchange.state = TOO_SLOW;
	if (cancelled && *cancelled)
		exchange.state = CANCELLED;
	if (exchange.state != GOING)
		return explain(&exchange, error);
	/* One that is not at work has nothing to say, unless it has died. */
	if (helper->pid != 0 && poll(&(struct pollfd){ helper->socket, POLLIN, 0 }, 1, 0) > 0)
		stop(helper);
	if (helper->pid == 0 && !start(helper, error))
		return false;
	if (document->number == 0)
		document->number = ++helper->document_count;
	request.document = document->number;
	if (document->process != helper->process_count) {
		request.path_size = (uint32_t)strlen(document->file.path);
		request.text_size = (uint32_t)document->file.size;
	}
	transfer(&exchange, POLLOUT, &request, sizeof(request));
	transfer(&exchange, POLLOUT, (void *)document->file.path, request.path_size);
	transfer(&exchange, POLLOUT, (void *)document->file.text, request.text_size);
	transfer(&exchange, POLLIN, reply, sizeof(*reply));
	if (exchange.state == GOING && *reply->error) {
		stop(helper);
		return fail(error, ERROR_INVALID, "librsvg cannot draw it: %.*s",
			    (int)strcspn(reply->error, "\n"), reply->error);
	}
	transfer(&exchange, POLLIN, pixels, 4 * (size_t)request.width * (size_t)request.height);
	document->process = helper->process_count;
	if (exchange.state == GOING)
		return true;
	if (exchange.state == TOO_SLOW)
		document->slow_zoom = request.zoom;
	stop(helper);
	return explain(&exchange, error);
}

static bool ask_in_turn(struct svg_helper *helper, struct svg_document *document,
			struct svg_request request, struct svg_reply *reply, uint32_t *pixels,
			const atomic_bool *cancelled, struct error *error)
{
	pthread_mutex_lock(&helper->lock);

	bool ok = ask(helper, document, request, reply, pixels, cancelled, error);

	pthread_mutex_unlock(&helper->lock);
	return ok;
}

bool svg_helper_measure(struct svg_helper *helper, struct svg_document *document,
			const atomic_bool *cancelled, struct error *error)
{
	struct svg_reply reply = { 0 };

	if (!ask_in_turn(helper, document, (struct svg_request){ 0 }, &reply, NULL, cancelled,
			 error))
		return false;
	document->size = (struct vertex){ reply.width, reply.height };
	document->own_zoom = reply.own_zoom;
	return (isnormal(reply.width) && isnormal(reply.height) && reply.width > 0 &&
		reply.height > 0 && reply.own_zoom > 0) ||
	       fail(error, ERROR_INVALID, "it has no size; give it a viewBox");
}

bool svg_helper_draw(struct svg_helper *helper, struct svg_document *document, double zoom,
		     struct offset corner, struct image *image, const atomic_bool *cancelled,
		     struct error *error)
{
	struct svg_request request = {
		.x = corner.x, corner.y, image->size.width, image->size.height, .zoom = zoom
	};

	return ask_in_turn(helper, document, request, &(struct svg_reply){ 0 }, image->pixels,
			   cancelled, error);
}
