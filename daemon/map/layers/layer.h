/* A layer of a map. */
#pragma once

#include "map/edited_cells.h"
#include "map/object_index.h"

/* See kind.h. */
extern const struct layer_kind tile_layer, object_layer, image_layer, group_layer, pyramid_layer,
	svg_layer;

/* What a layer's objects mean to routes. */
enum layer_role {
	ROLE_NONE,
	ROLE_COLLISION,
	ROLE_PATHS,
	ROLE_DOORS,
	ROLE_PORTALS,
};

struct layer {
	const struct layer_kind *kind;
	const char *path; /* of the file that it is from, if that is not the map's; or NULL */
	size_t index;	  /* among the map's layers */
	int32_t id;
	const char *name;
	const char *class_name;		   /* or NULL */
	const char *properties, *defaults; /* see properties.h */
	const struct layer *group;	   /* the one it is in, or NULL */
	bool visible;
	double opacity;
	bool is_set_by_script; /* one of those two */
	struct vertex offset;
	uint32_t tint;
	bool animated;	 /* some tile in it is */
	bool has_covers; /* some tile in it covers its cell */
	bool has_costs;	 /* some tile in it has a walk_cost */

	/* A tile layer's cell holds 0, or the number of one of these tiles, which count from 1. */
	struct cells cells;
	struct edited_cells edited;
	struct placed_tile **tiles;
	uint32_t tile_count, finalized_count; /* see map_finalize_tiles() */
	struct hash_table tiles_by_gid;
	/* All that any tile covers, from a cell's foot. */
	struct rect reach;
	/* The cells, and then the map pixels, outside which there are no tiles and no feet. */
	struct rect filled, feet;
	uint32_t judged_count; /* of its tiles, by tiles_judge() */

	struct object_index objects;

	/* An image layer's. It has no sprite if it has no image. */
	struct placed_tile picture;
	bool repeats_x, repeats_y;
};

/* What a layer's offset, tint and opacity come to with those of its groups. Hidden is alpha 0. */
struct vertex layer_shift(const struct layer *layer);
struct offset layer_whole_shift(const struct layer *layer); /* to the nearest pixel, halves up */
uint32_t layer_tint(const struct layer *layer);
uint8_t layer_alpha(const struct layer *layer);

/* By the start of a name, in any letter case. A layer's is that of the nearest that has one. */
enum layer_role role_of_name(const char *name);
enum layer_role layer_role(const struct layer *layer);

/* Whether its name, or that of a group that it is in, starts with "collision". */
bool layer_is_for_collision(const struct layer *layer);

/* Rounded as Qt does it, and so Tiled. */
static inline uint8_t opacity_to_alpha(double opacity)
{
	return (uint8_t)((int)(opacity * 256) * 255 >> 8);
}

/* What is on that cell, or NULL. */
const struct placed_tile *layer_tile_at(const struct layer *layer, struct cell cell);

/* Gives an image layer its picture, once its tint and its repeats are set. */
bool layer_set_image(struct layer *layer, struct pool *pool, const struct image *image,
		     struct error *error);

/* A name means such an object before it means a door or a portal. */
static inline bool role_is_for_rooms(enum layer_role role)
{
	return role != ROLE_DOORS && role != ROLE_PORTALS;
}
