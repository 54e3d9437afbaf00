#include "map/formats/tiled/json_layer_data.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"

#define PIECE 16384
#define MIN_LENGTH 256
#define BLANKS " \t\r\n"
#define LIST_CHARACTERS "0123456789, \t\r"
#define BASE64_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

static ssize_t read_at(struct reader *reader, int fd, off_t at, char *block, size_t size)
{
	lseek(fd, at, SEEK_SET);
	return reader_may_go_on(reader)
		       ? file_read(fd, reader->file->path, block, size, reader->error)
		       : -1;
}

/* The length of the list or string there, if plain digits or base64. 0 leaves it to the parser. */
static off_t measure(struct json_layer_data *filter, struct reader *reader, off_t start,
		     bool is_list)
{
	char text[PIECE + 1];
	ssize_t size;

	for (off_t at = start; (size = read_at(reader, filter->fd, at, text, PIECE)) > 0;) {
		const char *next = text;

		text[size] = '\0';
		for (;; next++) {
			next += strspn(next, is_list ? LIST_CHARACTERS : BASE64_CHARACTERS);
			if (is_list && *next == '\n')
				filter->newlines++;
			else if (is_list || next[0] != '\\' || next[1] != '/')
				break;
		}
		at += next - text;
		if (*next == (is_list ? ']' : '"'))
			return at - start;
		/* Stop before the piece's end, or before an escape that the end cuts. */
		if (next - text < PIECE - 1)
			break;
	}
	return 0;
}

static bool leave_out(struct json_layer_data *filter, struct reader *reader, off_t opening,
		      bool is_list)
{
	off_t length = measure(filter, reader, opening + 1, is_list);

	if (length < MIN_LENGTH) {
		filter->newlines = 0;
		return false;
	}
	snprintf(filter->note, sizeof(filter->note), "{\"\":[%lld,%lld,%d]}",
		 (long long)opening + 1, (long long)length, is_list);
	filter->at = opening + length + 2;
	return true;
}

static void follow_string(struct json_layer_data *filter, char c)
{
	filter->in_string = filter->escaped || c != '"';
	filter->escaped = !filter->escaped && c == '\\';
	if (filter->in_string && filter->key_length < sizeof(filter->key) - 1)
		filter->key[filter->key_length++] = c;
	filter->key[filter->key_length] = '\0';
}

static void follow_structure(struct json_layer_data *filter, char c)
{
	filter->before_data = false;
	if (c == '"') {
		filter->in_string = true;
		filter->key_length = 0;
	} else if (c == ':' && !filter->properties_depth) {
		filter->before_data = strcasecmp(filter->key, "data") == 0;
		if (strcasestr(filter->key, "properties"))
			filter->properties_depth = filter->depth;
	} else if ((c == ',' || c == '}') && filter->depth == filter->properties_depth) {
		filter->properties_depth = 0;
	}
	filter->depth += (c == '{' || c == '[') - (c == '}' || c == ']');
}

/* The newlines keep the parser's count of lines true. */
static ssize_t pass_note(struct json_layer_data *filter, char *block, size_t room)
{
	size_t length = strlen(filter->note);
	size_t newlines = (size_t)MIN(filter->newlines, room - length);

	memcpy(block, filter->note, length);
	memset(block + length, '\n', newlines);
	filter->note[0] = '\0';
	filter->newlines -= newlines;
	return (ssize_t)(length + newlines);
}

ssize_t json_layer_data_filter(struct json_layer_data *filter, struct reader *reader, char *block,
			       size_t room)
{
	if (filter->note[0] || filter->newlines > 0)
		return pass_note(filter, block, room);

	ssize_t size = read_at(reader, filter->fd, filter->at, block, room);

	for (ssize_t i = 0; i < size; i++) {
		char c = block[i];

		if (filter->in_string) {
			follow_string(filter, c);
		} else if (filter->before_data && (c == '"' || c == '[') &&
			   leave_out(filter, reader, filter->at + i, c == '[')) {
			filter->before_data = false;
			block[i] = ' ';
			return i + 1;
		} else if (!strchr(BLANKS, c)) {
			follow_structure(filter, c);
		}
	}
	filter->at += MAX(size, 0);
	return size;
}

/* The only possible escape is that of a slash, so removing the backslashes is enough. */
static size_t unescape(char *text, size_t length)
{
	char *end = text + length, *kept = text;

	for (char *next = text; next < end;) {
		char *stop = memchr(next, '\\', (size_t)(end - next));
		size_t run = (size_t)((stop ? stop : end) - next);

		memmove(kept, next, run);
		kept += run;
		next += run + (stop != NULL);
	}
	return (size_t)(kept - text);
}

bool json_layer_data_emit(struct reader *reader, const json_t *value)
{
	json_int_t at, left, is_list;
	char text[PIECE];

	if (json_unpack((json_t *)value, "{s[III]}", "", &at, &left, &is_list) < 0)
		return true;
	if (is_list) {
		reader->data.as_text = true;
		reader->data.encoding = GIDS_CSV;
	}
	while (left > 0) {
		ssize_t size =
			read_at(reader, reader->file->fd, at, text, (size_t)MIN(left, PIECE));

		if (size == 0)
			return fail(reader->error, ERROR_INVALID, "the file ends too soon");
		if (size < 0 || !reader_text(reader, text, unescape(text, (size_t)size)))
			return false;
		at += size;
		left -= size;
	}
	return true;
}
