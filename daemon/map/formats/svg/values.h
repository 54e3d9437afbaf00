/* The numbers, lengths and transforms in an SVG's attributes. */
#pragma once

#include <cairo.h>

#include "base/box.h"
#include "map/formats/svg/document.h"

/* These go past any spaces and comma, and then past what they read. */
bool scan_number(const char **text, double *number);
bool scan_flag(const char **text, bool *flag);

/* In user units, where 100% is `whole`. If it has none that can be read, it is `otherwise`. */
double element_length(const struct element *element, const char *name, double whole,
		      double otherwise);

/* False if it has none that can be used. */
bool element_view_box(const struct element *element, struct box *box);

/* These two change the matrix from that of the element's parent to that of its content. */
void element_apply_transform(const struct element *element, cairo_matrix_t *matrix);
void element_apply_view_box(const struct element *element, struct box view_box,
			    struct vertex viewport, cairo_matrix_t *matrix);
