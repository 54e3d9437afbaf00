#include "base/file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/geometry.h"

#define MAPS_DIRECTORY "/var/lib/tilepan"

bool file_is_hidden_from_service(const char *path)
{
	static const char *const hidden[] = { "/home/", "/root/", "/run/user/", "/tmp/",
					      "/var/tmp/" };

	for (size_t i = 0; i < LENGTH(hidden); i++) {
		if (strncmp(path, hidden[i], strlen(hidden[i])) == 0)
			return true;
	}
	return false;
}

bool file_fail(const char *path, int cause, struct error *error)
{
	const char *advice = "";

	/* Only tilepand.service sets this variable for us. */
	if ((cause == ENOENT || cause == EACCES) && getenv("STATE_DIRECTORY") &&
	    file_is_hidden_from_service(path))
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
		return file_fail(path, errno, error);
	if (S_ISDIR(status->st_mode))
		return file_fail(path, EISDIR, error);
	return S_ISREG(status->st_mode) ||
	       fail(error, ERROR_UNREADABLE, "%s: not a regular file", path);
}

int file_open(const char *path, struct error *error)
{
	struct stat status;

	/* Check before opening, as opening a device has effects, and after, in case of a swap. */
	if (!check_regular(stat(path, &status), &status, path, error))
		return -1;

	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0) {
		file_fail(path, errno, error);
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
			file_fail(path, errno, error);
			return -1;
		}
		if (part == 0)
			break;
		done += (size_t)part;
	}
	return (ssize_t)done;
}

ssize_t file_peek(const char *path, void *buffer, size_t size, struct error *error)
{
	int fd = file_open(path, error);

	if (fd < 0)
		return -1;

	ssize_t done = file_read(fd, path, buffer, size, error);

	close(fd);
	return done;
}

uint8_t *file_load(struct pool *pool, const char *path, size_t *size, struct error *error)
{
	int fd = file_open(path, error);
	struct stat status = { 0 };

	if (fd < 0)
		return NULL;
	fstat(fd, &status);
	*size = (size_t)MIN((uint64_t)status.st_size, SIZE_MAX - 1);

	uint8_t *bytes = pool_alloc(pool, *size + 1, 1, error);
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

/* Windows ignores letter case, and macOS also whether an accent is a character of its own. */
static char *fold(const char *name)
{
	if (!g_utf8_validate(name, -1, NULL))
		return g_strdup(name);

	g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFD);

	return g_utf8_casefold(plain, -1);
}

static bool same_but_for_case(const char *a, const char *b)
{
	/* This needs no memory, and is much quicker for a map that lacks many files. */
	if (g_str_is_ascii(a) && g_str_is_ascii(b))
		return g_ascii_strcasecmp(a, b) == 0;

	g_autofree char *folded_a = fold(a), *folded_b = fold(b);

	return strcmp(folded_a, folded_b) == 0;
}

/* Adds a name to a directory's path, spelt as the directory has it. */
static bool add_name(char path[PATH_MAX], const char *name, struct error *error)
{
	size_t length = strlen(path);
	DIR *directory = NULL;
	int matches = 0;

	snprintf(path + length, PATH_MAX - length, "%s", name);
	if (access(path, F_OK) < 0 && errno == ENOENT) {
		char parent[PATH_MAX];

		snprintf(parent, sizeof(parent), "%.*s.", (int)length, path);
		directory = opendir(parent);
	}
	for (struct dirent *entry; directory && (entry = readdir(directory));) {
		if (!same_but_for_case(entry->d_name, name))
			continue;
		if (matches++ == 0)
			snprintf(path + length, PATH_MAX - length, "%s", entry->d_name);
		else
			error_set(error, ERROR_UNREADABLE,
				  "%.*s%s: could be %s or %s, which differ only in letter case",
				  (int)length, path, name, path + length, entry->d_name);
	}
	if (directory)
		closedir(directory);
	return matches <= 1;
}

static bool respell(char path[PATH_MAX], size_t start, struct error *error)
{
	char names[PATH_MAX], *rest = names;
	bool ok = true;

	snprintf(names, sizeof(names), "%s", path + start);
	path[start] = '\0';
	while (ok && rest) {
		ok = add_name(path, strsep(&rest, "/"), error);
		if (rest)
			strncat(path, "/", PATH_MAX - 1 - strlen(path));
	}
	return ok;
}

bool file_resolve(const char *from, const char *reference, char path[PATH_MAX], struct error *error)
{
	const char *slash = strrchr(from, '/');
	int directory = slash && reference[0] != '/' ? (int)(slash - from) + 1 : 0;

	if (snprintf(path, PATH_MAX, "%.*s%s", directory, from, reference) >= PATH_MAX)
		return file_fail(reference, ENAMETOOLONG, error);
	for (char *next = path + directory; (next = strchr(next, '\\'));)
		*next = '/';
	if (access(path, F_OK) == 0)
		return true;
	if (isalpha((unsigned char)reference[0]) && reference[1] == ':')
		return fail(error, ERROR_UNREADABLE,
			    "%s is on a Windows drive; put the file beside the map, and choose it "
			    "again in Tiled",
			    reference);
	return respell(path, (size_t)directory, error);
}

const char *file_kernel_text(const char *path, char *text, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);

	if (fd >= 0)
		close(fd);
	length = length < 0 ? 0 : length;
	text[length - (length > 0 && text[length - 1] == '\n')] = '\0';
	return text;
}
