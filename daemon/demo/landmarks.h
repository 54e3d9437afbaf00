/* What people find their way by. */
#pragma once

#include "demo/solids.h"

void draw_town_hall(struct solids *solids, uint32_t color);
void draw_lighthouse(struct solids *solids, uint32_t color);
void draw_windmill(struct solids *solids, uint32_t color);
void draw_fountain(struct solids *solids, uint32_t color);
/* Four cells from west to east. */
void draw_bridge(struct solids *solids, uint32_t color);
