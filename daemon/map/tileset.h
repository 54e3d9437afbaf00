/* Tiles, and the sets that they come in. */
#pragma once

#include "base/hash_table.h"
#include "gfx/animation.h"
#include "gfx/sprite.h"
#include "map/missing.h"

/* A gid is a tile's number in the map, with these in its top bits. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_FLIP_DIAGONAL 0x20000000U /* on a hexagonal map: turned by 60 degrees */
#define GID_TURN_120 0x10000000U
#define GID_FLAGS 0xf0000000U

#define NO_TINT 0xffffffffU

struct tile {
	struct tileset *tileset;
	uint32_t id;
	const struct image *image;	   /* NULL if it has none */
	struct rect source;		   /* its part of the image */
	const struct missing *missing;	   /* why its own image could not be used, or NULL */
	const char *class_name;		   /* or NULL */
	const char *properties, *defaults; /* see properties.h */
	const struct object *shapes;	   /* the first of its collision shapes, or NULL */
	struct animation animation;
	struct variant *variants; /* its sprites so far */
};

/* Which point of a tile object is at the object's position, in halves of its size. */
struct alignment {
	bool given;
	int8_t x, y;
};

struct tileset {
	const char *name;
	struct offset offset; /* moves every tile from the bottom left corner of its cell's box */
	struct alignment alignment;
	bool fills_cell;   /* tiles are scaled to the map's tile size */
	bool keeps_aspect; /* and when scaled, are fitted rather than stretched */

	/* A sheet is cut into tiles, row by row. Without one, each tile brings its own image. */
	const struct image *sheet;
	struct size tile_size;
	int32_t margin, spacing;
	const struct missing *missing; /* why its file or its sheet could not be used, or NULL */

	/*
	 * If this is not empty, collision shapes lie on a diamond of this size, at a tile's bottom.
	 */
	struct size isometric_grid;

	struct hash_table tiles; /* by id; a sheet's tiles come into it as they are asked for */
};

static inline bool tileset_is_isometric(const struct tileset *tileset)
{
	return tileset->isometric_grid.width > 0 && tileset->isometric_grid.height > 0;
}

struct tileset *tileset_create(struct pool *pool, const char *name, struct error *error);

/* The record of that tile, made if need be. Where the sheet has such a tile, it has its image. */
struct tile *tileset_tile(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error);

/* The same for a tile that is to be shown: it fails if there is no picture. */
struct tile *tileset_find(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error);

/* This makes no record. */
bool tileset_has_picture(const struct tileset *tileset, uint32_t id);

/* Fails, and says why, if the tile has no picture. */
bool tile_check_picture(const struct tile *tile, struct error *error);

/* That of its picture. Without one, that of its tileset's tiles. It is never empty. */
struct size tile_size(const struct tile *tile);

void tile_set_image(struct tile *tile, const struct image *image);

/* The tile's picture, with a gid's flips and a tint of 0xAARRGGBB. Each is made once. */
const struct sprite *tile_sprite(struct tile *tile, struct pool *pool, uint32_t flips,
				 uint32_t tint, struct error *error);
