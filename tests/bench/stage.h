/* A generated scene: a layer of ground on every cell, and a layer of sprites on a fifth of them. */
#pragma once

#include "picture.h"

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
	int side;	   /* the map's, in cells */
};

struct stage {
	const struct stage_plan *plan;
	struct picture tiles[STAGE_TILES]; /* layer by layer */
	uint8_t *gids[STAGE_LAYERS];	   /* row by row: 0, or 1 + an index into `tiles` */
};

struct stage *stage_create(const struct stage_plan *plan, struct error *error);
void stage_destroy(struct stage *stage);

/* The map pixel in the middle of the map. */
struct offset stage_center(const struct stage *stage);

/* Draws a tile with its top left at this screen pixel. Part of it may be off the screen. */
typedef void stage_painter(void *data, int tile, int x, int y);

/* Paints, back to front, exactly the tiles that overlap this rectangle of map pixels. */
void stage_paint(const struct stage *stage, struct rect view, stage_painter *paint, void *data);
