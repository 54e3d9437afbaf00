/* Drawing lines and areas, antialiased. A pixel is the same whichever rectangle it is drawn in. */
#pragma once

#include "render/canvas.h"
#include "scene/items.h"

/* Over a canvas of the world pixels of that zoom. What it has to rasterise is left in the well. */
void inking_draw(struct inkwell *well, struct item *item, int32_t zoom,
		 const struct canvas *canvas);
