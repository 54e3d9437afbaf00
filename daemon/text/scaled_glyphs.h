/* Draws Pango's lines at another size than they were set in, with no font made for that size. */
#pragma once

#include <pango/pangocairo.h>

/* With the layout's top left at (x, y). Each baseline is on a whole pixel. */
void scaled_glyphs_show(cairo_t *cairo, PangoLayout *layout, double x, double y, double scale);
