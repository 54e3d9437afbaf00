/* Makes a map from a file of any format, or an empty one. It is slow: keep it off the loop. */
#pragma once

#include "map/site.h"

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

	/* For a floor of a site. */
	const char *data;	       /* a file whose objects are added; or NULL */
	int32_t cell_size;	       /* of an image or an SVG; 0 for the usual */
	int32_t id_base;	       /* the last id of an object on the floors below */
	struct svg_helper *svg_helper; /* to share; or NULL */
};

/* Both give up soon after `*cancelled` is set. The first takes a site's file, or any map's. */
struct site *site_load(struct budget *budget, const struct map_request *request,
		       const atomic_bool *cancelled, struct error *error);
struct map *map_load(struct budget *budget, const struct map_request *request,
		     const atomic_bool *cancelled, struct error *error);

/* Fills an empty map from the image at its path: one layer, on square cells that cover it. */
bool image_map_read(struct map *map, int32_t cell_size, struct error *error);

/* Copies the objects of a map that is not finalized into another, without their pictures. */
bool map_copy_objects(struct map *to, const struct map *from, struct error *error);

bool site_is_file(const char *path);

/* NULL if the path is no pyramid. The second fills an empty map from the one at its path. */
const struct pyramid_format *pyramid_format_of(const char *path);
bool pyramid_map_read(struct map *map, const struct pyramid_format *format, enum scheme scheme,
		      const atomic_bool *cancelled, struct error *error);

/* Gives an empty map the request's grid, the tiles of the file at its path, and two layers. */
bool empty_map_read(struct map *map, const struct map_request *request,
		    const atomic_bool *cancelled, struct error *error);
