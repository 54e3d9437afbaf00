/* The small things of the streets, the farms and the harbour, each on one cell. */
#pragma once

#include "demo/solids.h"

void draw_stall(struct model *model, uint32_t color);
void draw_parasol(struct model *model, uint32_t color);
void draw_lamp(struct model *model, uint32_t color);
void draw_bench(struct model *model, uint32_t color);
void draw_haystack(struct model *model, uint32_t color);
void draw_boat(struct model *model, uint32_t color);
/* Faces the viewer, in a coat of that colour. */
void draw_hero(struct model *model, uint32_t color);
/* A length of one that runs from west to east. */
void draw_pier(struct model *model, uint32_t color);
