/* Painting what floats above the scaled map: markers, labels, lines and areas. */
#pragma once

#include "render/paint_band.h"

/* Over a band of world pixels. */
void paint_items(struct paint_context *context, const struct canvas *canvas);
