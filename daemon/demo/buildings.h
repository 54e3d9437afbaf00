/* Houses, and the parts that the landmarks share with them. */
#pragma once

#include "demo/solids.h"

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

/* A box with a plinth, and the shade of its eaves. */
void draw_walls(struct solids *solids, uint32_t color, struct box box);
/* Draws a roof on top of the box. Gables have the colour of the walls. */
void draw_roof(struct solids *solids, struct roof roof, struct box box, uint32_t walls);
void draw_window(struct solids *solids, struct wall wall, float along, float up);
/* Striped cloth that slopes out from a south wall, from that height. */
void draw_awning(struct solids *solids, uint32_t color, struct wall wall, float up, float reach);

void draw_house(struct solids *solids, const struct house *house);
