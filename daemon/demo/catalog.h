/* Everything that the plan can put on the ground, each known by one character. */
#pragma once

#include "demo/buildings.h"

#define HERO_SYMBOL '@'

struct catalog_entry {
	char symbol;
	const char *name;
	struct size cells;
	const char *properties;
	/* How it looks: a function and its main colour, or else a house. */
	void (*draw)(struct solids *solids, uint32_t color);
	uint32_t color;
	struct house house;
	bool underfoot; /* is walked on, so lies below whatever stands */
};

/* NULL if the symbol is not a thing's. */
const struct catalog_entry *catalog_find(char symbol);

/*
 * A thing is a tile on its south-west cell, which is painted after all that stands behind it and
 * before all that stands in front. `offset` places the image from the foot of that cell.
 */
struct image *catalog_draw(const struct catalog_entry *entry, struct solids *solids,
			   struct pool *pool, struct offset *offset, struct error *error);
