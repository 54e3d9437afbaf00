#include "protocol/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/wire.h"

#define READ_SIZE ((size_t)16 * 1024)
/* A queue that grew past this gives its memory back when it runs empty. */
#define KEPT_CAPACITY (2 * READ_SIZE)

static bool account_for(const struct lines *lines, size_t from, size_t to)
{
	return !lines->account || lines->account->resize(lines->account, from, to);
}

void lines_clear(struct lines *lines)
{
	size_t capacity = lines->capacity;

	free(lines->bytes);
	*lines = (struct lines){ .discarding = lines->discarding, .account = lines->account };
	account_for(lines, capacity, 0);
}

static void shrink(struct lines *lines)
{
	if (lines_size(lines) == 0 && lines->capacity > KEPT_CAPACITY)
		lines_clear(lines);
}

static void compact(struct lines *lines)
{
	if (lines->start > 0)
		memmove(lines->bytes, lines->bytes + lines->start, lines_size(lines));
	lines->end -= lines->start;
	lines->start = 0;
}

/* It also reserves a byte for a terminator. */
bool lines_reserve(struct lines *lines, size_t size)
{
	/* Bytes are moved only if at least as many were consumed, which keeps the cost linear. */
	if (lines->capacity - lines->end <= size && lines->start >= lines_size(lines))
		compact(lines);
	if (lines->capacity - lines->end > size)
		return true;

	size_t capacity = lines->end + size + 1 + lines->capacity / 2;

	if (!account_for(lines, lines->capacity, capacity)) {
		compact(lines);
		capacity = MAX(lines->end + size + 1, lines->capacity);
		if (!account_for(lines, lines->capacity, capacity))
			return false;
	}

	char *bytes = realloc(lines->bytes, capacity);

	if (!bytes) {
		account_for(lines, capacity, lines->capacity);
		return false;
	}
	lines->bytes = bytes;
	lines->capacity = capacity;
	return true;
}

ssize_t lines_read(struct lines *lines, int fd)
{
	if (!lines_reserve(lines, READ_SIZE)) {
		errno = ENOMEM;
		return -1;
	}

	ssize_t size = read(fd, lines->bytes + lines->end, READ_SIZE);

	if (size > 0)
		lines->end += (size_t)size;
	return size;
}

static void consume(struct lines *lines, size_t size)
{
	lines->start += size;
	lines->scanned = 0;
}

static bool trim(char **line, size_t *length)
{
	if (*length > 0 && (*line)[*length - 1] == '\r')
		--*length;
	(*line)[*length] = '\0';
	if (strncmp(*line, "\xef\xbb\xbf", 3) == 0) {
		*line += 3;
		*length -= 3;
	}
	return strspn(*line, " \t\r") < *length;
}

enum lines_result lines_take(struct lines *lines, size_t limit, bool at_end, char **line,
			     size_t *length)
{
	while (lines_size(lines) > 0) {
		size_t size = lines_size(lines);
		char *first = lines->bytes + lines->start;
		char *newline = memchr(first + lines->scanned, '\n', size - lines->scanned);
		bool discarding = lines->discarding;

		*line = first;
		*length = newline ? (size_t)(newline - first) : size;

		bool too_long = *length > limit && *length - (first[*length - 1] == '\r') > limit;

		if (!newline && !at_end && !discarding && !too_long) {
			lines->scanned = size;
			return LINES_NONE;
		}
		consume(lines, *length + (newline != NULL));
		lines->discarding = !newline && (discarding || too_long);
		if (discarding)
			continue;
		if (too_long)
			return LINES_TOO_LONG;
		if (trim(line, length))
			return LINES_LINE;
	}
	shrink(lines);
	return LINES_NONE;
}

bool lines_add(struct lines *lines, const void *bytes, size_t size)
{
	if (!lines_reserve(lines, size))
		return false;
	memcpy(lines->bytes + lines->end, bytes, size);
	lines->end += size;
	return true;
}

bool lines_add_text(struct lines *lines, const char *text)
{
	return lines_add(lines, text, strlen(text));
}

bool lines_append(struct lines *lines, struct lines *tail)
{
	size_t size = lines_size(lines), tail_size = lines_size(tail);

	if (tail_size <= MAX(size, KEPT_CAPACITY) || tail_size < lines->capacity - lines->end)
		return tail_size == 0 || lines_add(lines, tail->bytes + tail->start, tail_size);
	/* The shorter goes in front of the longer, so that a long reply is never held twice. */
	if (!lines_reserve(tail, size))
		return false;
	memmove(tail->bytes + tail->start + size, tail->bytes + tail->start, tail_size);
	if (size > 0)
		memcpy(tail->bytes + tail->start, lines->bytes + lines->start, size);
	tail->end += size;

	struct lines shorter = *lines;

	*lines = *tail;
	*tail = shorter;
	return true;
}

struct dump {
	struct lines *lines;
	bool ok;
};

/* Jansson goes on when a piece of a key is refused, so all later pieces are refused too. */
static int add_piece(const char *bytes, size_t size, void *data)
{
	struct dump *dump = data;

	dump->ok = dump->ok && lines_add(dump->lines, bytes, size);
	return dump->ok ? 0 : -1;
}

bool lines_add_json(struct lines *lines, const json_t *value, const char *suffix)
{
	size_t before = lines_size(lines);
	struct dump dump = { lines, true };

	if (value && json_dump_callback(value, add_piece, &dump, WIRE_JSON_FLAGS) == 0 &&
	    lines_add_text(lines, suffix))
		return true;
	lines_truncate(lines, before);
	return false;
}

bool lines_send(struct lines *lines, int fd)
{
	while (lines_size(lines) > 0) {
		ssize_t sent = send(fd, lines->bytes + lines->start, lines_size(lines),
				    MSG_NOSIGNAL | MSG_DONTWAIT);

		if (sent < 0)
			return errno == EAGAIN || errno == EINTR;
		consume(lines, (size_t)sent);
	}
	shrink(lines);
	return true;
}
