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
	/* Both are NULL while it is being made. */
	void *content;
	const struct missing *missing;
};

void *reader_share(struct reader *reader, const char *source, uint64_t variant,
		   void *(*make)(struct reader *reader, const char *path, uint64_t variant))
{
	char path[PATH_MAX];
	struct stat status;

	if (!reader_may_go_on(reader) ||
	    !file_resolve(reader->file->path, source, path, reader->error))
		return NULL;
	if (stat(path, &status) < 0)
		return make(reader, path, variant); /* it reports the error */

	struct shared_file *first = hash_get(&reader->files, status.st_ino), *file;

	for (file = first; file; file = file->next) {
		if (file->device != status.st_dev || file->variant != variant)
			continue;
		if (file->missing)
			missing_fail(file->missing, reader->error);
		else if (!file->content)
			error_set(reader->error, ERROR_INVALID,
				  "%s: a cycle: the file includes itself", path);
		return file->content;
	}
	file = pool_alloc(&reader->scratch, 1, sizeof(*file), reader->error);
	if (!file ||
	    !hash_put(&reader->files, &reader->scratch, status.st_ino, file, reader->error))
		return NULL;
	*file = (struct shared_file){ first, status.st_dev, .variant = variant };
	file->content = make(reader, path, variant);
	if (!file->content && error_is_about_file(reader->error))
		file->missing = missing_create(&reader->scratch, reader->error, reader->error);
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
static bool check_start(const char *text, struct error *error)
{
	bool utf16 = strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;

	if (utf16 && (text[2] == '{' || text[3] == '{'))
		return fail(error, ERROR_INVALID, "JSON in UTF-16; save it as UTF-8");
	return utf16 || *text == '<' || *text == '\0' ||
	       fail(error, ERROR_INVALID, "not valid XML or JSON: Tiled's files begin with < or {");
}

/* The content picks the syntax, not the name. Blank lines may come before an XML declaration. */
static bool read_from_head(struct reader *reader, const char *head)
{
	struct open_file *file = reader->file;
	size_t start = strncmp(head, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	size_t end = start + strspn(head + start, " \t\r\n");

	file->is_json = head[end] == '{';
	if (file->is_json)
		return lseek(file->fd, (off_t)start, SEEK_SET) >= 0 && json_read(reader);
	file->line = 1;
	for (size_t i = start; i < end; i++)
		file->line += head[i] == '\n';
	return check_start(head + end, reader->error) &&
	       lseek(file->fd, (off_t)end, SEEK_SET) >= 0 && tmx_read(reader);
}

bool syntax_read(struct reader *reader)
{
	struct open_file *file = reader->file;
	char head[1024 + 4] = ""; /* zeroes follow, so that a look ahead is safe */

	file->fd = file_open(file->path, reader->error);
	if (file->fd < 0)
		return false;

	bool ok = file_read(file->fd, file->path, head, sizeof(head) - 4, reader->error) >= 0 &&
		  read_from_head(reader, head);

	close(file->fd);
	return ok;
}
