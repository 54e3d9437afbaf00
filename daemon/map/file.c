#include "map/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/geometry.h"

#define MAPS_DIRECTORY "/var/lib/tilepan"

/* Whether tilepand.service, which alone sets this variable for us, keeps that place from us. */
static bool is_hidden_by_sandbox(const char *path)
{
	static const char *const hidden[] = { "/home/", "/root/", "/run/user/", "/tmp/",
					      "/var/tmp/" };

	for (size_t i = 0; getenv("STATE_DIRECTORY") && i < LENGTH(hidden); i++) {
		if (strncmp(path, hidden[i], strlen(hidden[i])) == 0)
			return true;
	}
	return false;
}

static bool explain(const char *path, int cause, struct error *error)
{
	const char *advice = "";

	if ((cause == ENOENT || cause == EACCES) && is_hidden_by_sandbox(path))
		advice =
			" (the service's sandbox hides this place; put maps in " MAPS_DIRECTORY ")";
	else if (cause == EACCES)
		advice = " (the daemon reads it, as its own user; put maps in " MAPS_DIRECTORY ")";
	return fail(error, ERROR_UNREADABLE, "%.600s: %s%s", path, strerror(cause), advice);
}

static bool check_regular(int result, const struct stat *status, const char *path,
			  struct error *error)
{
	if (result < 0)
		return explain(path, errno, error);
	if (S_ISDIR(status->st_mode))
		return explain(path, EISDIR, error);
	return S_ISREG(status->st_mode) ||
	       fail(error, ERROR_UNREADABLE, "%s: not a regular file", path);
}

int file_open(const char *path, struct error *error)
{
	struct stat status;

	/* Look first, since opening a device can set it off; and again, in case it was swapped. */
	if (!check_regular(stat(path, &status), &status, path, error))
		return -1;

	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0) {
		explain(path, errno, error);
	} else if (!check_regular(fstat(fd, &status), &status, path, error)) {
		close(fd);
		return -1;
	}
	return fd;
}

ssize_t file_read(int fd, const char *path, void *buffer, size_t size, struct error *error)
{
	size_t done = 0;

	while (done < size) {
		ssize_t part = read(fd, (char *)buffer + done, size - done);

		if (part < 0) {
			explain(path, errno, error);
			return -1;
		}
		if (part == 0)
			break;
		done += (size_t)part;
	}
	return (ssize_t)done;
}

uint8_t *file_load(struct pool *pool, const char *path, size_t *size, struct error *error)
{
	int fd = file_open(path, error);
	struct stat status = { 0 };

	if (fd < 0)
		return NULL;
	fstat(fd, &status);
	*size = (size_t)MIN((uint64_t)status.st_size, SIZE_MAX);

	uint8_t *bytes = pool_alloc(pool, *size, 1, error);
	ssize_t done = bytes ? file_read(fd, path, bytes, *size, error) : -1;

	close(fd);
	if (!bytes)
		error_locate(error, "%s", path);
	if (done < 0) {
		pool_free(pool, bytes);
		return NULL;
	}
	*size = (size_t)done;
	return bytes;
}

bool file_resolve(const char *from, const char *reference, char path[PATH_MAX], struct error *error)
{
	const char *slash = strrchr(from, '/');
	int directory = slash && reference[0] != '/' ? (int)(slash - from) + 1 : 0;

	if (snprintf(path, PATH_MAX, "%.*s%s", directory, from, reference) >= PATH_MAX)
		return explain(reference, ENAMETOOLONG, error);
	for (char *next = path + directory; (next = strchr(next, '\\'));)
		*next = '/';
	return true;
}
