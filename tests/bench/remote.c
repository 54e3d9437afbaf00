#include "remote.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/lines.h"
#include "timing.h"

#define PATIENCE_MS 60000
#define RETRY_MS 1
#define SETTLE_US 200

struct remote {
	pid_t pid;
	clockid_t clock;
	int fd;
	struct lines in, out;
	int unanswered;
};

static bool spawn(struct remote *remote, const char *const argv[], const char *log_path,
		  struct error *error)
{
	if (access(argv[0], X_OK) < 0)
		return fail(error, ERROR_INTERNAL, "%s: %s", argv[0], strerror(errno));
	remote->pid = fork();
	if (remote->pid < 0)
		return fail(error, ERROR_INTERNAL, "fork: %s", strerror(errno));
	if (remote->pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGTERM);
		dup2(open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644), STDERR_FILENO);
		execv(argv[0], (char *const *)argv);
		_exit(127);
	}
	return clock_getcpuclockid(remote->pid, &remote->clock) == 0 ||
	       fail(error, ERROR_INTERNAL, "the daemon's CPU clock cannot be read");
}

static bool join(struct remote *remote, const char *path, struct error *error)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	if (strlen(path) >= sizeof(address.sun_path))
		return fail(error, ERROR_LIMIT, "%s is too long for a socket", path);
	memcpy(address.sun_path, path, strlen(path) + 1);
	remote->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (remote->fd < 0)
		return fail(error, ERROR_INTERNAL, "socket: %s", strerror(errno));
	for (int waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
		if (connect(remote->fd, (struct sockaddr *)&address, sizeof(address)) == 0)
			return true;
		if (waitpid(remote->pid, NULL, WNOHANG) == remote->pid) {
			remote->pid = 0;
			return fail(error, ERROR_INTERNAL, "the daemon ended before it listened");
		}
		poll(NULL, 0, RETRY_MS);
	}
	return fail(error, ERROR_INTERNAL, "the daemon does not listen at %s", path);
}

struct remote *remote_create(const char *const argv[], const char *socket_path,
			     const char *log_path, struct error *error)
{
	struct remote *remote = calloc(1, sizeof(*remote));

	if (!remote)
		return no_memory(error);
	remote->fd = -1;
	if (spawn(remote, argv, log_path, error) && join(remote, socket_path, error))
		return remote;
	error_locate(error, "see %s", log_path);
	remote_destroy(remote);
	return NULL;
}

void remote_destroy(struct remote *remote)
{
	if (!remote)
		return;
	if (remote->fd >= 0)
		close(remote->fd);
	if (remote->pid > 0) {
		kill(remote->pid, SIGTERM);
		waitpid(remote->pid, NULL, 0);
	}
	lines_clear(&remote->in);
	lines_clear(&remote->out);
	free(remote);
}

double remote_cpu_us(const struct remote *remote)
{
	/* While another process runs, its clock lags by up to a tick. Let it go to sleep. */
	usleep(SETTLE_US);
	return clock_us(remote->clock);
}

bool remote_resident_mib(const struct remote *remote, double *mib, struct error *error)
{
	char path[64], line[256];
	long kib = 0;

	snprintf(path, sizeof(path), "/proc/%d/status", (int)remote->pid);

	FILE *file = fopen(path, "re");

	if (!file)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	while (fgets(line, sizeof(line), file)) {
		if (strncmp(line, "VmRSS:", strlen("VmRSS:")) == 0)
			kib = strtol(line + strlen("VmRSS:"), NULL, 10);
	}
	fclose(file);
	*mib = (double)kib / 1024;
	return kib > 0 || fail(error, ERROR_INTERNAL, "%s has no VmRSS", path);
}

static json_t *request_for(const struct remote *remote, const char *method, json_t *params)
{
	return json_pack("{s:s, s:i, s:s, s:o*}", "jsonrpc", "2.0", "id", remote->unanswered + 1,
			 "method", method, "params", params);
}

static bool queue_line(struct remote *remote, json_t *line, struct error *error)
{
	bool ok = line && lines_add_json(&remote->out, line, "\n");

	remote->unanswered++;
	json_decref(line);
	return ok || fail_memory(error);
}

bool remote_queue(struct remote *remote, const char *method, json_t *params, struct error *error)
{
	return queue_line(remote, request_for(remote, method, params), error);
}

bool remote_queue_batch(struct remote *remote, const char *method, json_t *list,
			struct error *error)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		json_array_set_new(
			list, i, request_for(remote, method, json_incref(json_array_get(list, i))));
	return queue_line(remote, list, error);
}

/* Waits until the socket gives or takes something. */
static bool exchange(struct remote *remote, struct error *error)
{
	struct pollfd watch = { remote->fd, POLLIN | (lines_size(&remote->out) ? POLLOUT : 0), 0 };

	if (poll(&watch, 1, PATIENCE_MS) <= 0)
		return fail(error, ERROR_INTERNAL, "the daemon does not answer");
	if (((watch.revents & POLLOUT) && !lines_send(&remote->out, remote->fd)) ||
	    ((watch.revents & ~POLLOUT) && lines_read(&remote->in, remote->fd) <= 0))
		return fail(error, ERROR_INTERNAL, "the daemon closed the connection");
	return true;
}

/* Of a batch, the last member's, if every one has a result. */
static json_t *result_of(const json_t *reply)
{
	json_t *result = json_object_get(reply, "result");

	for (size_t i = 0; i < json_array_size(reply) && (i == 0 || result); i++)
		result = json_object_get(json_array_get(reply, i), "result");
	return result;
}

static json_t *next_result(struct remote *remote, struct error *error)
{
	char *line;
	size_t length;

	while (lines_take(&remote->in, SIZE_MAX / 2, false, &line, &length) != LINES_LINE) {
		if (!exchange(remote, error))
			return NULL;
	}

	json_t *reply = json_loadb(line, length, 0, NULL);
	json_t *result = json_incref(result_of(reply));

	json_decref(reply);
	return result ? result : fail_null(error, ERROR_INTERNAL, "the daemon said %.800s", line);
}

json_t *remote_call(struct remote *remote, const char *method, json_t *params, struct error *error)
{
	json_t *result = NULL;

	if (!remote_queue(remote, method, params, error))
		return NULL;
	do {
		json_decref(result);
		result = next_result(remote, error);
	} while (result && --remote->unanswered);
	return result;
}

bool remote_do(struct remote *remote, const char *method, json_t *params, struct error *error)
{
	json_t *result = remote_call(remote, method, params, error);
	bool ok = result != NULL;

	json_decref(result);
	return ok;
}
