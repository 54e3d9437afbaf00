/* Draws the small props of the streets, the farms and the harbour. Each takes one cell. */
#pragma once

#include "demo/solids.h"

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
