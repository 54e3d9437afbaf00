/* The catalog of all that can be placed in the town. One character names each entry. */
#pragma once

#include "demo/buildings.h"

#define HERO_SYMBOL '@'

struct catalog_entry {
	char symbol;
	const char *name;
	struct size cells;
	const char *properties;
	/* An entry is drawn by this function in `color`, or else as `house`. */
	void (*draw)(struct solids *solids, uint32_t color);
	uint32_t color;
	struct house house;
	bool underfoot; /* is walked on, so it is drawn below upright entries */
};

/* Returns NULL if no entry has this symbol. */
const struct catalog_entry *catalog_find(char symbol);

/*
 * An entry is a tile on its south-west cell. That cell is painted after all that stands behind it
 * and before all that stands in front. `offset` places the image from the foot of that cell.
 */
struct image *catalog_draw(const struct catalog_entry *entry, struct solids *solids,
			   struct pool *pool, struct offset *offset, struct error *error);
