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

/* landmarks.c */
void draw_town_hall(struct solids *solids, uint32_t color);
void draw_lighthouse(struct solids *solids, uint32_t color);
void draw_windmill(struct solids *solids, uint32_t color);
void draw_fountain(struct solids *solids, uint32_t color);
/* The bridge is four cells long, from west to east. */
void draw_bridge(struct solids *solids, uint32_t color);

/* props.c */
void draw_stall(struct solids *solids, uint32_t color);
void draw_parasol(struct solids *solids, uint32_t color);
void draw_lamp(struct solids *solids, uint32_t color);
void draw_bench(struct solids *solids, uint32_t color);
void draw_haystack(struct solids *solids, uint32_t color);
void draw_boat(struct solids *solids, uint32_t color);
/* The hero faces the viewer, and wears a coat of that colour. */
void draw_hero(struct solids *solids, uint32_t color);
/* Draws one section of a pier that runs from west to east. */
void draw_pier(struct solids *solids, uint32_t color);

/* trees.c */
void draw_broadleaf(struct solids *solids, uint32_t color);
void draw_fruit_tree(struct solids *solids, uint32_t color);
void draw_pine(struct solids *solids, uint32_t color);
void draw_poplar(struct solids *solids, uint32_t color);
void draw_bush(struct solids *solids, uint32_t color);
