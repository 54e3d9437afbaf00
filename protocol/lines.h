/* Line framing: a queue of bytes that is filled from, or drained to, a descriptor. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

/* Is told of each change in the memory of a queue, and may refuse a growth. */
struct lines_account {
	bool (*resize)(struct lines_account *account, size_t from, size_t to);
};

/* All zeroes is an empty queue. */
struct lines {
	char *bytes;
	size_t start, end, capacity;
	size_t scanned;		       /* this many bytes from the start hold no newline */
	bool discarding;	       /* the rest of a line that was too long is still to come */
	struct lines_account *account; /* or NULL */
};

enum lines_result {
	LINES_NONE,
	LINES_LINE,
	LINES_TOO_LONG, /* reported once; the rest of that line is dropped as it arrives */
};

void lines_clear(struct lines *lines);

static inline size_t lines_size(const struct lines *lines)
{
	return lines->end - lines->start;
}

/* Removes what was added since the queue had that size. */
static inline void lines_truncate(struct lines *lines, size_t size)
{
	lines->end = lines->start + size;
}

/* One read(2), with its result. */
ssize_t lines_read(struct lines *lines, int fd);

/*
 * Takes the next line that is not blank, without its byte order mark and line end. It is
 * terminated, and lasts until the next call. With `at_end`, a last line needs no newline.
 */
enum lines_result lines_take(struct lines *lines, size_t limit, bool at_end, char **line,
			     size_t *length);

/* Makes sure that so many more bytes can be added. */
bool lines_reserve(struct lines *lines, size_t size);

/* These add all or nothing, and return false without memory. */
bool lines_add(struct lines *lines, const void *bytes, size_t size);
bool lines_add_text(struct lines *lines, const char *text);
bool lines_add_json(struct lines *lines, const json_t *value, const char *suffix);
/* This may take the memory of `tail`, which has the same account. Clear `tail` afterwards. */
bool lines_append(struct lines *lines, struct lines *tail);

/* Sends what the socket takes now. False, with errno, if it is broken. Raises no SIGPIPE. */
bool lines_send(struct lines *lines, int fd);
