/* Draws the town's landmarks, such as the clock tower, the lighthouse and the bridge. */
#pragma once

#include "demo/solids.h"

void draw_town_hall(struct solids *solids, uint32_t color);
void draw_lighthouse(struct solids *solids, uint32_t color);
void draw_windmill(struct solids *solids, uint32_t color);
void draw_fountain(struct solids *solids, uint32_t color);
/* The bridge is four cells long, from west to east. */
void draw_bridge(struct solids *solids, uint32_t color);
