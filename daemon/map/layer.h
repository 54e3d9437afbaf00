/* A layer of a map. */
#pragma once

#include "map/cells.h"
#include "map/stamp.h"

enum layer_kind {
	LAYER_TILE,
	LAYER_OBJECT,
	LAYER_IMAGE,
	LAYER_GROUP,
};

struct layer {
	enum layer_kind kind;
	int32_t id;
	const char *name;
	const char *properties; /* a JSON object as text, or NULL */
	bool visible;
	double opacity;
	double offset_x, offset_y;
	const struct layer *group; /* the one it is in, or NULL */

	/* A cell holds 0, or the number of one of the stamps, which count from 1. */
	struct cells cells;
	struct stamp **stamps;
	uint32_t stamp_count;
	struct table stamps_by_gid;
	/* All that any stamp covers, from a cell's foot. */
	struct rect reach;
	/* The cells, and then the map pixels, outside which there are no stamps and no feet. */
	struct rect filled, feet;
};

const char *layer_kind_name(enum layer_kind kind);

/* How a layer looks once the groups that it is in have had their say. */
struct layer_look {
	uint8_t alpha; /* 0 if it is hidden */
	struct offset offset;
};

struct layer_look layer_look(const struct layer *layer);

/* What is on that cell, or NULL. */
const struct stamp *layer_stamp_at(const struct layer *layer, struct cell cell);
