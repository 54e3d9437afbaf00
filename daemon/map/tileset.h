/* Tiles, and the sets that number them. */
#pragma once

#include "base/table.h"
#include "map/image.h"

/* A gid is a tile's number in the map, with these in its top bits. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_FLIP_DIAGONAL 0x20000000U
#define GID_FLAGS 0xf0000000U

struct tile {
	const struct tileset *tileset;
	uint32_t id;
	const struct image *image; /* NULL if it has none */
	struct rect source;	   /* its part of the image */
	const char *properties;	   /* a JSON object as text, or NULL */
};

struct tileset {
	const char *name;
	uint32_t first_gid;
	struct offset offset; /* moves every tile from the bottom left corner of its cell's box */

	/* A sheet is cut into tiles, row by row. Without one, each tile brings its own image. */
	const struct image *sheet;
	struct size tile_size;
	int32_t margin, spacing;

	struct table tiles; /* by id; a sheet's tiles come into it as they are asked for */
};

/* The record of that tile, made if need be. Where the sheet has such a tile, it has its image. */
struct tile *tileset_tile(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error);

void tile_set_image(struct tile *tile, const struct image *image);
