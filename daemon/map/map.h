/*
 * A map: its grid, tilesets and layers. Everything in it comes from its pool. To build one, create
 * it, set its grid, add tilesets and then layers, fill those, and finish it.
 */
#pragma once

#include "map/grid.h"
#include "map/layers/layer.h"
#include "map/pyramid/pyramid.h"
#include "map/tileset.h"

/* The largest id of a layer or an object in a file. One without an id gets the last id plus 1. */
#define MAP_MAX_ID 2000000000

/* A tileset, as a map numbers it. */
struct numbering {
	uint32_t first_gid;
	struct tileset *tileset;
};

/* The tile that a gid stands for, whatever its flags. It may have no picture. */
struct tile *numbering_find(struct numbering numbering, struct pool *pool, uint32_t gid,
			    struct error *error);

/* A cache of the placed tiles last used in the layer being filled. It is faster than the table. */
struct recent_tiles {
	const struct layer *layer;
	struct recent_tile {
		uint32_t gid, number;
	} slots[8192];
};

struct map {
	struct pool pool;

	const struct site *site; /* that it is a floor of */
	const char *floor_name;	 /* NULL unless a site file gave it one */
	int floor_id;		 /* by which items know it: see site.h */

	uint64_t serial;  /* the loader gives each map another */
	const char *path; /* NULL for the demo, and for a map that began empty */
	struct grid grid;
	bool infinite;		  /* its extent is where it has tiles */
	struct rect extent;	  /* in cells */
	struct box bounds;	  /* in whole map pixels */
	struct rect drawn_bounds; /* round all that it draws, but for images that repeat */
	bool is_large;		  /* so large that a far view is only sketched */
	bool reduces_tiles;	  /* large enough for a far view to be made of reduced tiles */
	uint32_t background;	  /* 0xAARRGGBB, not premultiplied */
	const char *class_name;	  /* or NULL */
	const char *properties, *defaults; /* see properties.h */

	/* One of these has all its pixels, if it is a tile pyramid or an SVG. */
	struct pyramid *pyramid, *plan;
	struct numbering *tilesets;
	size_t tileset_count;
	struct layer **layers; /* the bottom one first */
	size_t layer_count;
	const char **warnings;
	size_t warning_count;

	/*
	 * See blocked_cells.h. No edit changes the second, which has the cells that objects block.
	 */
	struct walls *walls;
	struct hash_table object_walls;
	int32_t id_base, last_object_id; /* the first is added to the objects' ids in its file */
	unsigned roles;			 /* a bit for each layer_role that some object has */
	bool has_costly_objects;	 /* some have a walk_cost */
	struct hash_table objects_by_id, objects_by_name;
	struct recent_tiles recent;
};

struct map *map_create(struct budget *budget, struct error *error);
void map_destroy(struct map *map);

static inline bool map_is_geographic(const struct map *map)
{
	return map && map->pyramid && map->pyramid->is_geographic;
}

/* Where its pixels come from, if that is in tiles. It takes NULL. */
static inline struct pyramid *map_tiles(const struct map *map)
{
	return !map ? NULL : map->pyramid ? map->pyramid : map->plan;
}

/* On a pyramid, a fraction of a pixel can be many metres. */
static inline struct map_point map_point_at(const struct map *map, struct vertex at)
{
	return map->pyramid ? map_point_precise(at.x, at.y) : map_point_from(at.x, at.y);
}

static inline struct map_point map_middle(const struct map *map)
{
	return map_point_at(map, box_middle(map->bounds));
}

/* Gives gids, from `first_gid` on, to a tileset of the map's pool; or to a new, empty one. */
bool map_use_tileset(struct map *map, struct tileset *tileset, uint32_t first_gid,
		     struct error *error);
struct tileset *map_add_tileset(struct map *map, const char *name, uint32_t first_gid,
				struct error *error);

/* The tileset that has the greatest first gid that is not past this one. */
struct numbering map_numbering(const struct map *map, uint32_t gid);

/* The tile for a gid that is to be shown. Fails if it has no picture. */
struct tile *map_tile(struct map *map, uint32_t gid, struct error *error);

/* A tile with no picture is an error where it would be seen, and elsewhere a warning. */
bool map_check_picture(struct map *map, const struct tile *tile, bool is_seen, struct error *error);

/* An empty, visible and opaque layer above the others. */
struct layer *map_add_layer(struct map *map, const struct layer_kind *kind, const char *name,
			    struct error *error);

/* The tile layer's placed tile for a gid. It is made on first use, which needs a picture. */
const struct placed_tile *map_place_tile(struct map *map, struct layer *layer, uint32_t gid,
					 struct error *error);

/* How a tile with a gid's flags lies on this layer, from a cell's foot and the whole shift. */
struct tile_transform map_tile_transform(const struct map *map, const struct layer *layer,
					 const struct tile *tile, uint32_t flags);

/*
 * Sets cells of a tile layer, from `first` to the right. A gid of 0 leaves a cell as it is. A
 * hidden layer takes tiles that have no picture too.
 */
bool map_put_tiles(struct map *map, struct layer *layer, struct cell first, const uint32_t *gids,
		   size_t count, struct error *error);

/* Records a warning about something in the map that is not drawn. Each text is recorded once. */
bool map_warn(struct map *map, struct error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * Lays the cells out as `layout` says, rather than as they were drawn; objects keep to their cells.
 * Call it when all is added.
 */
bool map_change_layout(struct map *map, enum layout layout, struct error *error);

/*
 * Numbers what has no id, and indexes the objects. Unless its pixels are in tiles, it also works
 * out the extent and the bounds.
 */
bool map_finalize(struct map *map, struct error *error);

/*
 * The part of map_finalize() that an edit repeats. It covers the layer's newest placed tiles, and
 * the cells that are about to get a tile. If it fails, the map looks as it did.
 */
bool map_finalize_tiles(struct map *map, struct layer *layer, struct rect cells,
			struct error *error);

/* The layer that a marker can stand in, in place of one of another map; or NULL. It takes NULL. */
const struct layer *map_layer_like(const struct map *map, const struct layer *other);

/* NULL if there is none. Others of the same name follow through `next_namesake`. */
const struct object *map_object_by_id(const struct map *map, int32_t id);
const struct object *map_object_by_name(const struct map *map, const char *name);
