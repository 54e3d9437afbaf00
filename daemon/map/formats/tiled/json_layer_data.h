/*
 * Keeps layer data out of the JSON tree, where it would cost far more time and memory than the
 * cells do. Before parsing, each long "data" value is replaced by a note of its place in the file.
 * The data is streamed from there when its layer is read.
 */
#pragma once

#include <sys/types.h>

#include "map/formats/tiled/reader.h"

/* Starts as zeroes, but for `fd` and `at`. */
struct json_layer_data {
	int fd;
	off_t at; /* of the text that the parser gets next */

	bool in_string, escaped, before_data;
	char key[24]; /* the start of the last string */
	size_t key_length;
	int depth;
	int properties_depth; /* or 0. Inside properties, "data" is a user's own name. */

	/* The note that replaces the last value left out, until the parser gets it. */
	char note[64];
	uint64_t newlines;
};

/* Fills a block of at least 64 bytes for the parser. Returns the length, 0 at the end, or -1. */
ssize_t json_layer_data_filter(struct json_layer_data *filter, struct reader *reader, char *block,
			       size_t room);

/* If the value is such a note, feeds the reader the layer data that it stands for. */
bool json_layer_data_emit(struct reader *reader, const json_t *value);
