#include "text/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/resource_probe.h"
#include "text/scaled_glyphs.h"

/* Pango's sums are 32 bits of 1/1024 pixel, and FreeType draws a glyph whole, in no budget. */
#define MAX_EXTENT (1 << 20)
#define MAX_PIXEL_SIZE 4096
/* Text of any size is set in the one, and scaled, unless it is small enough to need hinting. */
#define MASTER_SIZE 128
#define LARGEST_HINTED_SIZE 16
/* For a new font, Pango starts up to three threads, with stacks of 8 MiB, and maps its files. */
#define HEADROOM ((size_t)96 << 20)

struct typesetter {
	PangoFontMap *fonts;
	PangoContext *context;
	bool lacked_glyphs;
};

static struct typesetter *typesetter_create(struct error *error)
{
	struct typesetter *typesetter = calloc(1, sizeof(*typesetter));

	if (!typesetter)
		return no_memory(error);
	typesetter->fonts = pango_cairo_font_map_new();
	typesetter->context = pango_font_map_create_context(typesetter->fonts);

	/* Grey edges, since the panel may be any way up; and widths that no hinting has rounded. */
	cairo_font_options_t *options = cairo_font_options_create();

	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	pango_cairo_context_set_font_options(typesetter->context, options);
	pango_context_set_round_glyph_positions(typesetter->context, FALSE);
	cairo_font_options_destroy(options);
	return typesetter;
}

void typesetter_destroy(struct typesetter *typesetter)
{
	if (!typesetter)
		return;
	g_object_unref(typesetter->context);
	g_object_unref(typesetter->fonts);
	free(typesetter);
}

bool typesetter_lacked_glyphs(const struct typesetter *typesetter)
{
	return typesetter && typesetter->lacked_glyphs;
}

static int32_t font_size(const struct lettering *lettering)
{
	bool is_scaled = lettering->is_of_any_size && lettering->pixel_size > LARGEST_HINTED_SIZE;

	return is_scaled ? MASTER_SIZE : lettering->pixel_size;
}

static double scale_of(const struct lettering *lettering)
{
	return (double)lettering->pixel_size / font_size(lettering);
}

static double to_pixels(const struct lettering *lettering, int units)
{
	return pango_units_to_double(units) * scale_of(lettering);
}

static int to_units(const struct lettering *lettering, double pixels)
{
	return pango_units_from_double(fmin(pixels / scale_of(lettering), MAX_EXTENT));
}

static struct rect pixels_round(const struct lettering *lettering, PangoRectangle extents)
{
	return (struct rect){ (int32_t)floor(to_pixels(lettering, extents.x)),
			      (int32_t)floor(to_pixels(lettering, extents.y)),
			      (int32_t)ceil(to_pixels(lettering, extents.x + extents.width)),
			      (int32_t)ceil(to_pixels(lettering, extents.y + extents.height)) };
}

static void set_style(PangoLayout *layout, const struct lettering *lettering)
{
	PangoFontDescription *font = pango_font_description_new();
	PangoAttrList *attributes = pango_attr_list_new();

	pango_font_description_set_family(font, lettering->family);
	pango_font_description_set_absolute_size(font, font_size(lettering) * PANGO_SCALE);
	if (lettering->bold)
		pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
	if (lettering->italic)
		pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
	if (lettering->underline)
		pango_attr_list_insert(attributes,
				       pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
	if (lettering->strikeout)
		pango_attr_list_insert(attributes, pango_attr_strikethrough_new(TRUE));
	if (!lettering->kerning)
		pango_attr_list_insert(attributes, pango_attr_font_features_new("kern=0"));
	pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
	pango_layout_set_font_description(layout, font);
	pango_layout_set_attributes(layout, attributes);
	pango_attr_list_unref(attributes);
	pango_font_description_free(font);
}

/* Pango would draw a control character as a box with its number, and a tab as a long gap. */
static char *with_plain_spaces(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	GString *plain = g_string_sized_new(strlen(valid));

	for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
		gunichar character = g_utf8_get_char(next);
		bool ends_line = character == '\n' || character == '\r';

		g_string_append_unichar(
			plain, g_unichar_iscntrl(character) && !ends_line ? ' ' : character);
	}
	return g_string_free(plain, FALSE);
}

/* Tiled steps from line to line by whole pixels. */
static void set_text(PangoLayout *layout, const struct lettering *lettering)
{
	g_autofree char *spaced = with_plain_spaces(lettering->text);
	int line_height;

	pango_layout_get_size(layout, NULL, &line_height); /* while it is one empty line */
	pango_layout_set_spacing(layout,
				 to_units(lettering, round(to_pixels(lettering, line_height))) -
					 line_height);
	pango_layout_set_text(layout, spaced, -1);
}

/* Tiled's left is the left in every script; Pango's is where a line begins. */
static PangoAlignment alignment_for(PangoLayout *layout, enum text_align align)
{
	bool mirrored = pango_layout_get_direction(layout, 0) == PANGO_DIRECTION_RTL;

	if (align == ALIGN_CENTER)
		return PANGO_ALIGN_CENTER;
	return (align == ALIGN_END) != mirrored ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT;
}

static PangoLayout *lay_out(PangoContext *context, const struct lettering *lettering, double width)
{
	PangoLayout *layout = pango_layout_new(context);

	set_style(layout, lettering);
	set_text(layout, lettering);
	pango_layout_set_alignment(layout, alignment_for(layout, lettering->across));
	pango_layout_set_justify(layout, lettering->across == ALIGN_JUSTIFY);
	if (lettering->wrap && width > 0) {
		pango_layout_set_width(layout, to_units(lettering, width));
		pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
	}
	return layout;
}

static double share_before(enum text_align align)
{
	return align == ALIGN_CENTER ? 0.5 : align == ALIGN_END;
}

/* Where the layout's top left goes in the box, and the part of the box that it inks. */
struct setting {
	double x, y, height;
	cairo_rectangle_t ink;
	cairo_matrix_t matrix; /* from the box to where it is drawn */
	const struct lettering *lettering;
};

static struct setting set_in_box(PangoLayout *layout, const struct lettering *lettering,
				 const struct text_box *box)
{
	PangoRectangle extents, logical;
	struct setting setting = { .lettering = lettering };

	pango_layout_get_extents(layout, &extents, &logical);
	if (pango_layout_get_width(layout) < 0)
		setting.x = share_before(lettering->across) *
			    (box->width - to_pixels(lettering, logical.width));

	/* Tiled rounds the first line's ascent up. */
	double ascent = to_pixels(lettering, pango_layout_get_baseline(layout));
	double headroom = ceil(ascent) - ascent;

	setting.height = ceil(headroom + to_pixels(lettering, logical.height));
	setting.y = headroom + share_before(lettering->down) * (box->height - setting.height);

	struct rect ink = pixels_round(lettering, extents);
	double x0 = setting.x + ink.x0 - 1, x1 = x0 + rect_width(ink) + 2;
	double y0 = setting.y + ink.y0 - 1, y1 = y0 + rect_height(ink) + 2;

	/* A box with no size, which only a hand could write, cuts nothing. */
	if (box->width > 0 && box->height > 0) {
		x0 = fmax(x0, 0);
		y0 = fmax(y0, 0);
		x1 = fmin(x1, box->width);
		y1 = fmin(y1, box->height);
	}
	setting.ink = (cairo_rectangle_t){ x0, y0, fmax(x1 - x0, 0), fmax(y1 - y0, 0) };
	return setting;
}

static struct rect pixels_under(const cairo_matrix_t *matrix, cairo_rectangle_t rectangle)
{
	const double far = 1 << 29;
	struct rect rect = { 0 };

	for (int corner = 0; corner < 4; corner++) {
		double x = rectangle.x + (corner & 1 ? rectangle.width : 0);
		double y = rectangle.y + (corner & 2 ? rectangle.height : 0);

		cairo_matrix_transform_point(matrix, &x, &y);
		x = fmin(fmax(x, -far), far);
		y = fmin(fmax(y, -far), far);
		rect = rect_hull(
			rect, rect_at((int32_t)floor(x), (int32_t)floor(y), (struct size){ 1, 1 }));
	}
	return rect;
}

static bool show(struct image *image, const cairo_matrix_t *matrix, PangoLayout *layout,
		 const struct setting *setting, struct error *error)
{
	cairo_surface_t *surface = cairo_image_surface_create_for_data(
		(unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32, image->size.width,
		image->size.height, image->size.width * 4);
	cairo_t *cairo = cairo_create(surface);
	uint32_t color = setting->lettering->color;
	double scale = scale_of(setting->lettering);

	cairo_set_matrix(cairo, matrix);
	cairo_rectangle(cairo, setting->ink.x, setting->ink.y, setting->ink.width,
			setting->ink.height);
	cairo_clip(cairo);
	cairo_set_source_rgba(cairo, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
			      (color & 255) / 255.0, (color >> 24) / 255.0);
	if (scale == 1) {
		cairo_move_to(cairo, setting->x, setting->y);
		pango_cairo_show_layout(cairo, layout);
	} else {
		tracing_show(cairo, layout, setting->x, setting->y, scale);
	}

	cairo_status_t status = cairo_status(cairo);

	cairo_destroy(cairo);
	cairo_surface_destroy(surface);
	return status == CAIRO_STATUS_SUCCESS ||
	       fail(error, ERROR_INTERNAL, "cannot draw text: %s", cairo_status_to_string(status));
}

static bool prepare(struct typesetter **typesetter, const struct lettering *lettering,
		    struct error *error)
{
	long length = g_utf8_strlen(lettering->text, -1);

	if (lettering->pixel_size < 1 || lettering->pixel_size > MAX_PIXEL_SIZE)
		return fail(error, ERROR_LIMIT, "text can be 1 to %d pixels high, not %d",
			    MAX_PIXEL_SIZE, lettering->pixel_size);

	int32_t most = MAX_EXTENT / MAX(lettering->pixel_size, font_size(lettering));

	if (length > most)
		return fail(error, ERROR_LIMIT,
			    "the text has %ld characters; at %d pixels it can have %d", length,
			    lettering->pixel_size, most);
	/* GLib aborts without memory, and a font that could not be opened is never tried again. */
	if (!headroom_in_address_space(HEADROOM, error) || !headroom_in_descriptors(error)) {
		error_locate(error, "cannot draw text");
		return false;
	}
	if (!*typesetter)
		*typesetter = typesetter_create(error);
	return *typesetter != NULL;
}

/* Draws the pixels of `rect`, and frees the layout. */
static struct image *finish(struct typesetter *typesetter, struct pool *pool, PangoLayout *layout,
			    const struct setting *setting, struct rect rect, struct error *error)
{
	struct image *image = image_create(pool, rect_size(rect), error);
	cairo_matrix_t matrix = setting->matrix;

	matrix.x0 -= rect.x0;
	matrix.y0 -= rect.y0;
	if (image && !show(image, &matrix, layout, setting, error)) {
		pool_free(pool, image);
		image = NULL;
	}
	typesetter->lacked_glyphs |= pango_layout_get_unknown_glyphs_count(layout) > 0;
	g_object_unref(layout);
	return image;
}

struct image *lettering_draw(struct typesetter **typesetter, struct pool *pool,
			     const struct lettering *lettering, const struct text_box *box,
			     struct text_place *place, struct error *error)
{
	if (!prepare(typesetter, lettering, error))
		return NULL;

	PangoLayout *layout = lay_out((*typesetter)->context, lettering, box->width);
	struct setting setting = set_in_box(layout, lettering, box);

	cairo_matrix_init_translate(&setting.matrix, box->x, box->y);
	cairo_matrix_rotate(&setting.matrix, box->degrees * (M_PI / 180));

	struct rect rect = pixels_under(&setting.matrix, setting.ink);

	*place = (struct text_place){ { rect.x0, rect.y0 }, (int32_t)setting.height };
	return finish(*typesetter, pool, layout, &setting, rect, error);
}

struct image *lettering_draw_block(struct typesetter **typesetter, struct pool *pool,
				   const struct lettering *lettering, int32_t width,
				   struct size padding, struct error *error)
{
	if (!prepare(typesetter, lettering, error))
		return NULL;

	PangoLayout *layout = lay_out((*typesetter)->context, lettering, width);
	PangoRectangle ink, logical;

	pango_layout_get_extents(layout, &ink, &logical);

	struct rect lines =
		rect_hull(pixels_round(lettering, ink), pixels_round(lettering, logical));
	struct rect rect = { lines.x0 - padding.width, lines.y0 - padding.height,
			     lines.x1 + padding.width, lines.y1 + padding.height };
	struct setting setting = {
		.ink = { rect.x0, rect.y0, rect_width(rect), rect_height(rect) },
		.lettering = lettering,
	};

	cairo_matrix_init_identity(&setting.matrix);
	return finish(*typesetter, pool, layout, &setting, rect, error);
}
