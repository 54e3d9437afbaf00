/* Painting the map's layers. A pixel's colour depends on where it is, never on the camera. */
#pragma once

#include "render/paint_band.h"

/*
 * Fills a canvas whose pixels are each 2^level map pixels a side, and leaves them all opaque. Level
 * 0 is exact, and has the markers that stand there. The others are approximations.
 */
enum paint_status paint_layers(struct paint_context *context, const struct canvas *canvas,
			       int level);

/* The same, at once at any level above 0, if `area` of the map has only patterns; else false. */
bool paint_layers_if_bare(struct paint_context *context, const struct canvas *canvas, int level,
			  struct rect area);
