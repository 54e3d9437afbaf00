/* The ground's tiles. Any two that the town puts side by side meet without a seam. */
#pragma once

#include "demo/projection.h"
#include "gfx/image.h"

#define GROUND_FORMS 16

/* The meaning of a form depends on the kind. Unless noted here, it picks one of a few patterns. */
enum ground_kind {
	GROUND_SEA,
	GROUND_SHELF, /* from sea to shallows; a bit for each shallow corner */
	GROUND_SHALLOWS,
	GROUND_SHORE, /* from shallows to grass; a bit for each dry corner */
	GROUND_GRASS,
	GROUND_FLOWERS,
	GROUND_FIELD, /* an enum crop */
	GROUND_PAVING,
	GROUND_ROAD, /* a bit for each way out */
	GROUND_KINDS,
};

enum corner {
	CORNER_NW = 1,
	CORNER_NE = 2,
	CORNER_SW = 4,
	CORNER_SE = 8,
	CORNER_ALL = 15
};
enum way {
	WAY_NORTH = 1,
	WAY_EAST = 2,
	WAY_SOUTH = 4,
	WAY_WEST = 8
};
enum crop {
	CROP_WHEAT,
	CROP_LAVENDER,
	CROP_GREENS
};

struct ground {
	uint8_t kind, form;
};

/* Opaque on the pixels whose centres are in the cell, and clear on the rest of its box. */
struct image *ground_draw(struct ground ground, const struct projection *view, struct pool *pool,
			  struct error *error);

const char *ground_properties(struct ground ground);
