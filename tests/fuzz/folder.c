/* Every path that the daemon opens goes through stat() first; build.mk has the linker divert it. */
#include "folder.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

__typeof__(stat) __real_stat64, __wrap_stat64;
__typeof__(file_resolve) __real_file_resolve, __wrap_file_resolve;

static bool is_inside(const char *path)
{
	int depth = strspn(path, "/\\") > 0 ? -1 : 0;

	while (*path && depth >= 0) {
		size_t length = strcspn(path, "/\\");

		depth += strspn(path, ".") < length ? 1 : length == 2 ? -1 : 0;
		path += length + (path[length] != '\0');
	}
	return depth >= 0;
}

int __wrap_stat64(const char *path, struct stat *status)
{
	if (is_inside(path))
		return __real_stat64(path, status);
	errno = ENOENT;
	return -1;
}

bool __wrap_file_resolve(const char *from, const char *reference, char path[PATH_MAX],
			 struct error *error)
{
	const char *slash = strrchr(from, '/');

	snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash - from) + 1 : 0, from, reference);
	if (strspn(reference, "/\\") > 0 || !is_inside(path))
		return fail(error, ERROR_UNREADABLE, "outside the fuzzer's folder");
	return __real_file_resolve(from, reference, path, error);
}

/* Not O_TRUNC, after which some file systems write to the disk on close(). */
void folder_write(const char *name, const void *bytes, size_t size)
{
	int fd = open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	bool ok = fd >= 0 && write(fd, bytes, size) == (ssize_t)size &&
		  ftruncate(fd, (off_t)size) == 0;

	assert(ok);
	close(fd);
}
