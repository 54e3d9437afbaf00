/* A generated scene: a layer of ground on every cell, and a layer of sprites on a fifth of them. */
#pragma once

#include "stage.h"

enum {
	STAGE_LAYERS = 2,
	STAGE_VARIANTS = 16, /* tiles to a layer */
	STAGE_TILES = STAGE_LAYERS * STAGE_VARIANTS,
};

struct stage_plan {
	const char *name;
	bool diamond;
	struct size cell;
	int sprite_height; /* sprites are as wide as a cell */
	int side;	   /* the map's, in cells; its middle looks the same whatever this is */
	int animation_ms;  /* if not 0, the file has a sprite in the middle that changes so often */
};

struct generated {
	struct stage stage;
	struct stage_plan plan;
	struct picture tiles[STAGE_TILES]; /* layer by layer */
	uint8_t *gids[STAGE_LAYERS];	   /* row by row: 0, or 1 + an index into `tiles` */
};

/* Writes the map into the directory. */
struct stage *generated_create(const struct stage_plan *plan, const char *directory,
			       struct error *error);
