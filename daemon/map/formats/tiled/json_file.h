/* A JSON file as a tree, within the memory limit. */
#pragma once

#include "map/formats/tiled/json_layer_data.h"

struct json_file {
	json_t *root;
	struct reader *reader;
	struct json_layer_data filter;
	size_t borrowed; /* from the budget */
	bool failed;
};

/* Errors name the file and the line. Clear the file afterwards, whatever the result. */
bool json_file_parse(struct json_file *file, struct reader *reader, int fd);
void json_file_clear(struct json_file *file);
