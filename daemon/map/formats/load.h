/* Makes a map from a file of any format, or an empty one. It is slow: keep it off the loop. */
#pragma once

#include "map/map.h"

struct map_request {
	const char *path;
	bool has_layout;
	enum layout layout;
	/* With these it is an empty map, and the file is its tileset. */
	int32_t cols, rows;
	struct size tile;
};

/* Gives up soon after `*cancelled` is set. */
struct map *map_load(struct budget *budget, const struct map_request *request,
		     const atomic_bool *cancelled, struct error *error);
