/* The geometry of each of SVG's shapes. */
#pragma once

#include "map/formats/svg/outline.h"

/* Draws the element into the outline. Percentages are of the viewport. */
void shape_trace(const struct element *element, struct vertex viewport, struct outline *outline);

/*
 * If the element is a plain rectangle or an ellipse, makes the object that, exactly, and returns
 * true. The matrix leads to map pixels.
 */
bool shape_give_exactly(const struct element *element, struct vertex viewport,
			const cairo_matrix_t *matrix, struct object *object);
