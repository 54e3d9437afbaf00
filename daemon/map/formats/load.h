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

/* Fills an empty map from the image at its path: one layer, on square cells that cover it. */
bool image_map_read(struct map *map, struct error *error);

/* Gives an empty map the request's grid, the tiles of the file at its path, and two layers. */
bool empty_map_read(struct map *map, const struct map_request *request,
		    const atomic_bool *cancelled, struct error *error);
