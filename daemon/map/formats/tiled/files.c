/* Reads the files that a map names. Each is read once, as XML or JSON. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "map/formats/tiled/reader.h"

struct shared_file {
	struct shared_file *next; /* with the same key */
	dev_t device;
	uint64_t variant;
	void *content; /* NULL while it is being made */
};

void *reader_share(struct reader *reader, const char *source, uint64_t variant,
		   void *(*make)(struct reader *reader, const char *path, uint64_t variant))
{
	char path[PATH_MAX];
	struct stat status;

	if (!reader_may_go_on(reader) || !file_resolve(reader->path, source, path, reader->error))
		return NULL;
	if (stat(path, &status) < 0)
		return make(reader, path, variant); /* it reports the error */

	struct shared_file *first = hash_get(&reader->files, status.st_ino), *file;

	for (file = first; file; file = file->next) {
		if (file->device != status.st_dev || file->variant != variant)
			continue;
		return file->content ? file->content
				     : fail_null(reader->error, ERROR_INVALID,
						 "%s: a cycle: the file includes itself", path);
	}
	file = pool_alloc(&reader->scratch, 1, sizeof(*file), reader->error);
	if (!file ||
	    !hash_put(&reader->files, &reader->scratch, status.st_ino, file, reader->error))
		return NULL;
	*file = (struct shared_file){ first, status.st_dev, variant, NULL };
	file->content = make(reader, path, variant);
	return file->content;
}

/* This is greater than any variant of an image, which is a colour. */
#define INCLUDED ((uint64_t)1 << 32)

static void *include(struct reader *reader, const char *path, uint64_t variant)
{
	reader->product = NULL;
	if (!reader_read_file(reader, path, (enum element)(variant - INCLUDED)))
		return NULL;
	return reader->product ? reader->product
			       : fail_null(reader->error, ERROR_INVALID, "%s: has no object", path);
}

void *reader_include(struct reader *reader, const char *source, enum element root)
{
	return reader_share(reader, source, INCLUDED + root, include);
}

/* Whether the file may be XML for expat, which reads UTF-16 too. If not, the error says why. */
static bool check_start(const struct reader *reader, const char *text, unsigned long line)
{
	bool utf16 = strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;

	if (utf16 && (text[2] == '{' || text[3] == '{'))
		return fail(reader->error, ERROR_INVALID, "%s:1: JSON in UTF-16; save it as UTF-8",
			    reader->path);
	return utf16 || *text == '<' || *text == '\0' ||
	       fail(reader->error, ERROR_INVALID,
		    "%s:%lu: not valid XML or JSON: Tiled's files begin with < or {", reader->path,
		    line);
}

/* The content picks the syntax, not the name. Blank lines may come before an XML declaration. */
bool syntax_read(struct reader *reader)
{
	int fd = file_open(reader->path, reader->error);
	char head[1024 + 4] = ""; /* zeroes follow, so that a look ahead is safe */
	unsigned long line = 1;

	if (fd < 0)
		return false;
	reader->fd = fd;

	bool ok = file_read(fd, reader->path, head, sizeof(head) - 4, reader->error) >= 0;
	size_t start = strncmp(head, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	size_t end = start + strspn(head + start, " \t\r\n");

	for (size_t i = start; i < end; i++)
		line += head[i] == '\n';
	if (ok && head[end] == '{')
		ok = lseek(fd, (off_t)start, SEEK_SET) >= 0 && json_read(reader, fd);
	else if (ok)
		ok = check_start(reader, head + end, line) &&
		     lseek(fd, (off_t)end, SEEK_SET) >= 0 && xml_read(reader, fd, line);
	close(fd);
	return ok;
}
