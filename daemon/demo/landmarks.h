/* What people find their way by. */
#pragma once

#include "demo/solids.h"

void draw_town_hall(struct model *model, uint32_t color);
void draw_lighthouse(struct model *model, uint32_t color);
void draw_windmill(struct model *model, uint32_t color);
void draw_fountain(struct model *model, uint32_t color);
/* Four cells from west to east. */
void draw_bridge(struct model *model, uint32_t color);
