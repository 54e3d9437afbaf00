#include "text/scaled_glyphs.h"

#include <hb.h>
#include <math.h>
#include <stdbool.h>

/* Emoji are pictures, of which an outline would be the shadow. */
static bool has_colors(PangoFont *font)
{
	static const char *const tables[] = { "CBDT", "COLR", "sbix", "SVG " };
	bool found = false;

	for (size_t i = 0; font && !found && i < G_N_ELEMENTS(tables); i++) {
		hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));
		hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tables[i], -1));

		found = hb_blob_get_length(table) > 0;
		hb_blob_destroy(table);
	}
	return found;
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

/* Paints and advances. Cairo keeps each size it has shown, so this scales one of a few sizes. */
static void paint_glyph(cairo_t *cairo, PangoFont *font, PangoGlyphInfo *glyph, double scale)
{
	double detail = fmin(exp2(ceil(log2(scale))), 1);
	PangoGlyphString alone = { .num_glyphs = 1, .glyphs = glyph };
	PangoRectangle ink;

	pango_glyph_string_extents(&alone, font, &ink, NULL);
	pango_extents_to_pixels(&ink, NULL);

	cairo_surface_t *copy = cairo_image_surface_create(
		CAIRO_FORMAT_ARGB32, (int)ceil(ink.width * detail), (int)ceil(ink.height * detail));

	cairo_surface_set_device_scale(copy, detail, detail);

	cairo_t *copier = cairo_create(copy);

	cairo_set_source(copier, cairo_get_source(cairo));
	cairo_move_to(copier, -ink.x, -ink.y);
	pango_cairo_show_glyph_string(copier, font, &alone);
	cairo_destroy(copier);

	cairo_save(cairo);
	cairo_set_source_surface(cairo, copy, ink.x, ink.y);
	cairo_paint(cairo);
	cairo_restore(cairo);
	cairo_surface_destroy(copy);
	cairo_translate(cairo, pango_units_to_double(glyph->geometry.width), 0);
}

static void show_run(cairo_t *cairo, const PangoGlyphItem *run, double x, double y, double scale)
{
	cairo_save(cairo);
	cairo_new_path(cairo);
	cairo_translate(cairo, x, y);
	cairo_scale(cairo, scale, scale);
	if (has_colors(run->item->analysis.font))
		for (int i = 0; i < run->glyphs->num_glyphs; i++)
			paint_glyph(cairo, run->item->analysis.font, &run->glyphs->glyphs[i],
				    scale);
	else
		fill_glyphs(cairo, run);
	cairo_restore(cairo);
}

void scaled_glyphs_show(cairo_t *cairo, PangoLayout *layout, double x, double y, double scale)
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
