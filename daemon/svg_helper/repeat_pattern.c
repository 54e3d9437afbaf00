/*
 * Mends the repeating patterns that librsvg hands to cairo, by standing in for the call that it
 * makes. Illustrator puts a hatching's origin some 10,000 units from the drawing. From a zoom of
 * about 8, that overflows pixman's 16 bits, and cairo then draws nothing at all.
 */
#include <cairo.h>
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static bool find_period(cairo_pattern_t *pattern, cairo_rectangle_t *period)
{
	cairo_surface_t *surface;

	if (cairo_pattern_get_extend(pattern) != CAIRO_EXTEND_REPEAT ||
	    cairo_pattern_get_surface(pattern, &surface) != CAIRO_STATUS_SUCCESS)
		return false;
	if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_RECORDING)
		return cairo_recording_surface_get_extents(surface, period);
	*period = (cairo_rectangle_t){ 0, 0, cairo_image_surface_get_width(surface),
				       cairo_image_surface_get_height(surface) };
	return true;
}

/* Moving it by whole periods changes no pixel. */
static void bring_near(cairo_t *cairo, cairo_pattern_t *pattern, cairo_rectangle_t period)
{
	cairo_matrix_t matrix;
	double x = 0, y = 0;

	cairo_pattern_get_matrix(pattern, &matrix);
	cairo_device_to_user(cairo, &x, &y);
	cairo_matrix_transform_point(&matrix, &x, &y);
	matrix.x0 -= floor(x / period.width) * period.width;
	matrix.y0 -= floor(y / period.height) * period.height;
	cairo_pattern_set_matrix(pattern, &matrix);
}

void cairo_set_source(cairo_t *cr, cairo_pattern_t *source)
{
	void *symbol = dlsym(RTLD_NEXT, "cairo_set_source");
	void (*set_source)(cairo_t *, cairo_pattern_t *);
	cairo_rectangle_t period;

	if (find_period(source, &period) && period.width > 0 && period.height > 0) {
		bring_near(cr, source, period);
		/* librsvg draws a period at the screen's own scale, so "best" is only slower. */
		cairo_pattern_set_filter(source, CAIRO_FILTER_BILINEAR);
	}
	memcpy(&set_source, &symbol, sizeof(symbol));
	set_source(cr, source);
}
