/* A stamp is a gid made ready to paint: its tile, flipped, and placed from a cell's foot. */
#pragma once

#include "map/sprite.h"
#include "map/tileset.h"

struct stamp {
	uint32_t number; /* in its layer */
	uint32_t gid;	 /* with its flags */
	const struct tile *tile;
	const struct sprite *sprite;
	struct rect box; /* where the sprite's ink goes */
};

struct map;

/* Fails if the map has no such tile. */
struct stamp *stamp_create(struct map *map, uint32_t gid, struct error *error);
