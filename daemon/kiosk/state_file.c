#include "kiosk/state_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"

#define FORMAT_NAME "# tilepan state "
#define VERSION_LINE FORMAT_NAME "1"
#define CHECK_LINE_SIZE sizeof("# end 01234567")

uint64_t state_file_fingerprint(const struct lines *requests)
{
	size_t size = lines_size(requests);

	return (uint64_t)size << 32 | crc32_z(0, (const Bytef *)requests->bytes, size);
}

static const char *check_line(const struct lines *requests, char line[CHECK_LINE_SIZE])
{
	snprintf(line, CHECK_LINE_SIZE, "# end %08x", (uint32_t)state_file_fingerprint(requests));
	return line;
}

static bool write_synced(const char *path, const struct lines *requests)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);
	FILE *file = fd >= 0 ? fdopen(fd, "w") : NULL;
	char check[CHECK_LINE_SIZE];

	if (!file) {
		if (fd >= 0)
			close(fd);
		return false;
	}
	if (lines_size(requests) > 0) {
		fputs(VERSION_LINE "\n", file);
		fwrite(requests->bytes, 1, lines_size(requests), file);
		fprintf(file, "%s\n", check_line(requests, check));
	}

	bool ok = fflush(file) == 0 && !ferror(file) && fsync(fd) == 0;

	return fclose(file) == 0 && ok;
}

/* Not every file system can, and the file is whole either way. */
static void sync_folder(char *path)
{
	int fd = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
}

bool state_file_write(const char *path, const struct lines *requests, struct error *error)
{
	char draft[PATH_MAX + sizeof(".new")];

	snprintf(draft, sizeof(draft), "%s.new", path);
	unlink(draft);
	if (!write_synced(draft, requests) || rename(draft, path) < 0) {
		error_set(error, ERROR_UNREADABLE, "cannot write %.600s: %s", path,
			  strerror(errno));
		unlink(draft);
		return false;
	}
	sync_folder(draft);
	return true;
}

static bool read_lines(char *text, struct lines *requests, struct error *error)
{
	char *rest, *line = strtok_r((char *)skip_blanks(text), "\r\n", &rest);
	char check[CHECK_LINE_SIZE];

	if (!line || strcmp(line, VERSION_LINE) != 0)
		return fail(error, ERROR_INVALID,
			    line && strncmp(line, FORMAT_NAME, strlen(FORMAT_NAME)) == 0
				    ? "its format is of another version of tilepan"
				    : "it does not start as a state file does");
	while ((line = strtok_r(NULL, "\r\n", &rest)) && *line == '{') {
		if (!lines_add_text(requests, line) || !lines_add_text(requests, "\n"))
			return fail_memory(error);
	}
	if (!line)
		return fail(error, ERROR_INVALID, "it is cut short");
	return (strcmp(line, check_line(requests, check)) == 0 && !strtok_r(NULL, "\r\n", &rest)) ||
	       fail(error, ERROR_INVALID, "it does not match its checksum");
}

bool state_file_read(const char *path, struct budget *budget, struct lines *requests,
		     struct error *error)
{
	if (access(path, F_OK) < 0 && errno == ENOENT)
		return true;

	struct pool pool = { .budget = budget };
	size_t size;
	char *text = (char *)file_load(&pool, path, &size, error);
	bool ok = text && (size == 0 || read_lines(text, requests, error));

	pool_clear(&pool);
	return ok;
}
