/* Trees and bushes, each on one cell, with leaves of that colour. */
#pragma once

#include "demo/solids.h"

void draw_broadleaf(struct solids *solids, uint32_t color);
void draw_fruit_tree(struct solids *solids, uint32_t color);
void draw_pine(struct solids *solids, uint32_t color);
void draw_poplar(struct solids *solids, uint32_t color);
void draw_bush(struct solids *solids, uint32_t color);
