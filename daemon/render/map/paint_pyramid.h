/* Painting a pyramid from the tiles that the cache has. */
#pragma once

#include "render/paint_band.h"

/* Fills a canvas of that level's pixels, which count from `origin`, and leaves them all opaque. */
void paint_pyramid(const struct paint_context *context, const struct canvas *canvas, int level,
		   struct vertex origin);
