/* Reading XML as a stream, so that a file's size costs no memory. */
#pragma once

#include <stddef.h>

#include "protocol/error.h"

/* A handler that fails has set the error, and stops the reading. All but `open` may be NULL. */
struct xml_reader {
	bool (*open)(void *data, const char *name, const char **attributes);
	bool (*text)(void *data, const char *text, size_t length);
	bool (*close)(void *data);
	bool (*may_go_on)(void *data); /* is asked before each block */
	void *data;
	/* Illustrator declares entities and embeds images, so SVG may have those, and long tags. */
	bool is_svg;
	unsigned long *line; /* where xml_read_file() keeps the current line; or NULL */
};

/*
 * From where the file stands, which is in that line. The line is kept current, and ends at a fault.
 */
bool xml_read(const struct xml_reader *reader, int fd, const char *path, unsigned long *line,
	      struct error *error);

/* All of a file, which may start with blank lines. An error names it and the line. */
bool xml_read_file(const struct xml_reader *reader, const char *path, struct error *error);

/* Both go by names without a namespace's prefix, in any letter case. The second may give NULL. */
bool xml_name_is(const char *name, const char *wanted);
const char *xml_attribute(const char **attributes, const char *wanted);
