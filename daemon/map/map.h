/*
 * A map: its grid, tilesets and layers. Everything in it comes from its pool. To build one, create
 * it, set its grid, add tilesets and then layers, fill those, and finish it.
 */
#pragma once

#include "map/grid.h"
#include "map/layer.h"
#include "map/tileset.h"

/* No part of a map lies further than this many pixels from the origin. */
#define MAP_MAX_EXTENT (1 << 26)

struct map {
	struct pool pool;

	const char *path; /* NULL for the demo */
	struct grid grid;
	struct rect extent;	/* in cells */
	struct rect bounds;	/* in map pixels */
	uint32_t background;	/* 0xAARRGGBB, not premultiplied */
	const char *properties; /* a JSON object as text, or NULL */

	struct tileset **tilesets;
	size_t tileset_count;
	struct layer **layers; /* the bottom one first */
	size_t layer_count;
	const char **warnings;
	size_t warning_count;

	struct table sprites; /* made so far, for layers to share */
};

struct map *map_create(struct budget *budget, struct error *error);
void map_destroy(struct map *map);

struct tileset *map_add_tileset(struct map *map, const char *name, uint32_t first_gid,
				struct error *error);

/* The tile that a gid stands for, whatever its flags. Fails if there is none. */
const struct tile *map_tile(struct map *map, uint32_t gid, struct error *error);

/* An empty, visible and opaque layer above the others. */
struct layer *map_add_layer(struct map *map, enum layer_kind kind, const char *name,
			    struct error *error);

/* Sets cells of a tile layer, from `first` to the right. A gid of 0 leaves a cell as it is. */
bool map_put_tiles(struct map *map, struct layer *layer, struct cell first, const uint32_t *gids,
		   size_t count, struct error *error);

/* Notes something that the map has and the picture will lack. The same text is noted once. */
bool map_warn(struct map *map, struct error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* Works out the extent and the bounds, and numbers the layers that have no id. */
bool map_finish(struct map *map, struct error *error);
