/* Trees and bushes, each on one cell, with leaves of that colour. */
#pragma once

#include "demo/solids.h"

void draw_broadleaf(struct model *model, uint32_t color);
void draw_fruit_tree(struct model *model, uint32_t color);
void draw_pine(struct model *model, uint32_t color);
void draw_poplar(struct model *model, uint32_t color);
void draw_bush(struct model *model, uint32_t color);
