/* Painting an SVG from the tiles that the cache has. */
#pragma once

#include "render/paint_band.h"

/* The canvas is in world pixels. */
void paint_svg(const struct paint_context *context, const struct canvas *canvas);
