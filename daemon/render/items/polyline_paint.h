/* Drawing lines and areas, antialiased. A pixel is the same whichever rectangle it is drawn in. */
#pragma once

#include "gfx/canvas.h"
#include "scene/items/store.h"

/* Over a canvas of the frame's world pixels. What it has to rasterise is left in the inkwell. */
void polyline_paint(struct items *items, struct item *item, const struct canvas *canvas);
