/* The catalog of all that can be placed in the town. One character names each entry. */
#pragma once

#include "demo/solids.h"

#define HERO_SYMBOL '@'

enum roof_kind {
	ROOF_EAST_GABLE, /* the ridge runs from west to east */
	ROOF_SOUTH_GABLE,
	ROOF_HIPPED,
};

struct roof {
	enum roof_kind kind;
	float height;
	uint32_t color;
};

struct house {
	float width, depth;
	int storeys;
	uint32_t color;
	struct roof roof;
	uint32_t door;
	bool shop; /* has an awning, in the door's colour */
};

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

/* buildings.c */
/* A box with a plinth, and the shade of its eaves. */
void draw_walls(struct solids *solids, uint32_t color, struct cuboid box);
/* Draws a roof on top of the box. Gables have the colour of the walls. */
void draw_roof(struct solids *solids, struct roof roof, struct cuboid box, uint32_t walls);
void draw_window(struct solids *solids, struct wall wall, float along, float up);
/* Striped cloth that slopes out from a south wall, from that height. */
void draw_awning(struct solids *solids, uint32_t color, struct wall wall, float up, float reach);
void draw_house(struct solids *solids, const struct house *house);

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
