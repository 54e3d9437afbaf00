/* Painting for the kinds of layer that are made of placed tiles. */
#pragma once

#include "map/layers/kind.h"

/* A layer above level 0. It is drawn apart, so that its opacity applies to all of it at once. */
struct approximation {
	const struct layer_paint *paint;
	struct canvas canvas;
	bool is_used; /* until then the canvas holds anything */
};

/*
 * At level 0, paints the tiles that the layer visits, with the standing sprites between them. Above
 * that it calls `approximate`, with the canvas's rectangle in map pixels.
 */
enum paint_status paint_placed_tiles(const struct layer_paint *paint,
				     void (*approximate)(struct approximation *to,
							 struct rect rect));

/* Call it before drawing on the approximation's canvas. */
void approximation_use(struct approximation *approximation);

/* Draws a tile from a few samples of each pixel. A side of `period` that is not 0 repeats it. */
void approximation_add(struct approximation *approximation, const struct placed_tile *placed,
		       struct offset foot, struct size period);
