#include "map/tracing.h"

#include <hb-ot.h>
#include <math.h>
#include <stdbool.h>

/* Emoji are pictures, of which an outline would be the shadow. */
static bool has_colors(PangoFont *font)
{
	hb_face_t *face = font ? hb_font_get_face(pango_font_get_hb_font(font)) : NULL;

	return face && (hb_ot_color_has_png(face) || hb_ot_color_has_layers(face));
}

/*
 * Cairo makes a font for each matrix that it is asked for glyphs under, and leaves out those that
 * are far from the clip. So they are traced on a surface that has neither.
 */
static void fill_glyphs(cairo_t *cairo, const PangoGlyphItem *run)
{
	cairo_surface_t *endless = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
	cairo_t *tracer = cairo_create(endless);

	pango_cairo_glyph_string_path(tracer, run->item->analysis.font, run->glyphs);

	cairo_path_t *path = cairo_copy_path(tracer);

	cairo_append_path(cairo, path);
	cairo_fill(cairo);
	cairo_path_destroy(path);
	cairo_destroy(tracer);
	cairo_surface_destroy(endless);
}

static void show_run(cairo_t *cairo, const PangoGlyphItem *run, double x, double y, double scale)
{
	cairo_save(cairo);
	cairo_new_path(cairo);
	cairo_translate(cairo, x, y);
	cairo_scale(cairo, scale, scale);
	if (has_colors(run->item->analysis.font))
		pango_cairo_show_glyph_string(cairo, run->item->analysis.font, run->glyphs);
	else
		fill_glyphs(cairo, run);
	cairo_restore(cairo);
}

void tracing_show(cairo_t *cairo, PangoLayout *layout, double x, double y, double scale)
{
	PangoLayoutIter *iter = pango_layout_get_iter(layout);
	double left, top, right, bottom;

	cairo_clip_extents(cairo, &left, &top, &right, &bottom);
	do {
		const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
		double baseline =
			scale * pango_units_to_double(pango_layout_iter_get_baseline(iter));
		PangoRectangle ink, logical;

		pango_layout_iter_get_run_extents(iter, &ink, &logical);
		if (run && y + scale * pango_units_to_double(ink.y) < bottom)
			show_run(cairo, run, x + scale * pango_units_to_double(logical.x),
				 round(y + baseline), scale);
	} while (pango_layout_iter_next_run(iter));
	pango_layout_iter_free(iter);
}
