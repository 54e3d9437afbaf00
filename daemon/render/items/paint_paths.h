/* Painting a drawing that has more than one colour: an overlay, or a line with an outline. */
#pragma once

#include "gfx/canvas.h"
#include "scene/items/drawing.h"

/*
 * Replaces the pixels of a canvas that is at most COVERAGE_SIDE a side, and has that stride.
 * Returns a rectangle round those that it drew on. The others may be left as they were. If all have
 * one colour, it writes only the first row, and sets the stride to 0.
 */
struct rect paint_paths(struct canvas *canvas, const struct drawing *drawing,
			struct projection projection);
