/*
 * Keeps layer data out of a JSON tree, where it would take many times the time and memory of its
 * cells. On its way to the parser, each long "data" value is replaced by a note of where it is in
 * the file. It is streamed from there when its layer's turn comes.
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

	/* What stands in for the value that was last left out, and is yet to be passed on. */
	char note[64];
	uint64_t newlines;
};

/* The next of the text for the parser, in a block of at least 64 bytes: 0 at the end, or -1. */
ssize_t json_layer_data_filter(struct json_layer_data *filter, struct reader *reader, char *block,
			       size_t room);

/* If the value is such a note, feeds the reader the layer data that it stands for. */
bool json_layer_data_emit(struct reader *reader, const json_t *value);
