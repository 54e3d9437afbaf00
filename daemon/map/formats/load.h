/* Makes a map from a file of any format, or an empty one. It is slow: keep it off the loop. */
#pragma once

#include "map/map.h"

/* The order of a pyramid's rows. After the first, these are the command table's choices. */
enum scheme {
	SCHEME_OWN,
	SCHEME_XYZ,
	SCHEME_TMS,
};

struct map_request {
	const char *path;
	enum scheme scheme;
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

/* NULL if the path is no pyramid. The second fills an empty map from the one at its path. */
const struct pyramid_format *pyramid_format_of(const char *path);
bool pyramid_map_read(struct map *map, const struct pyramid_format *format, enum scheme scheme,
		      const atomic_bool *cancelled, struct error *error);

/* Gives an empty map the request's grid, the tiles of the file at its path, and two layers. */
bool empty_map_read(struct map *map, const struct map_request *request,
		    const atomic_bool *cancelled, struct error *error);
