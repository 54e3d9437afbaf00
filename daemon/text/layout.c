#include "text/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash_table.h"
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

/* Pango keeps something for each family that it is ever asked for, so it is started afresh. */
#define MAX_FAMILIES 32

struct text_context {
	PangoFontMap *fonts;
	PangoContext *context;
	uint64_t families[MAX_FAMILIES]; /* the hashes of their names */
	size_t family_count;
	bool lacked_glyphs;
};

static void open_fonts(struct text_context *text_context)
{
	text_context->fonts = pango_cairo_font_map_new();
	text_context->context = pango_font_map_create_context(text_context->fonts);

	/* Grey edges, since the panel may be any way up; and widths that no hinting has rounded. */
	cairo_font_options_t *options = cairo_font_options_create();

	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	pango_cairo_context_set_font_options(text_context->context, options);
	pango_context_set_round_glyph_positions(text_context->context, FALSE);
	cairo_font_options_destroy(options);
}

static void close_fonts(struct text_context *text_context)
{
	g_clear_object(&text_context->context);
	g_clear_object(&text_context->fonts);
	text_context->family_count = 0;
}

static void use_family(struct text_context *text_context, const char *family)
{
	uint64_t hash = hash_text(family);

	for (size_t i = 0; i < text_context->family_count; i++) {
		if (text_context->families[i] == hash)
			return;
	}
	if (text_context->family_count == MAX_FAMILIES)
		close_fonts(text_context);
	if (!text_context->fonts)
		open_fonts(text_context);
	text_context->families[text_context->family_count++] = hash;
}

void text_context_destroy(struct text_context *text_context)
{
	if (!text_context)
		return;
	close_fonts(text_context);
	free(text_context);
}

bool text_context_lacked_glyphs(const struct text_context *text_context)
{
	return text_context && text_context->lacked_glyphs;
}

static int32_t font_size(const struct text_style *style)
{
	bool is_scaled = style->is_of_any_size && style->pixel_size > LARGEST_HINTED_SIZE;

	return is_scaled ? MASTER_SIZE : style->pixel_size;
}

static double scale_of(const struct text_style *style)
{
	return (double)style->pixel_size / font_size(style);
}

static double to_pixels(const struct text_style *style, int units)
{
	return pango_units_to_double(units) * scale_of(style);
}

static int to_units(const struct text_style *style, double pixels)
{
	return pango_units_from_double(fmin(pixels / scale_of(style), MAX_EXTENT));
}

static struct rect pixels_round(const struct text_style *style, PangoRectangle extents)
{
	return (struct rect){ (int32_t)floor(to_pixels(style, extents.x)),
			      (int32_t)floor(to_pixels(style, extents.y)),
			      (int32_t)ceil(to_pixels(style, extents.x + extents.width)),
			      (int32_t)ceil(to_pixels(style, extents.y + extents.height)) };
}

static void set_style(PangoLayout *layout, const struct text_style *style)
{
	PangoFontDescription *font = pango_font_description_new();
	PangoAttrList *attributes = pango_attr_list_new();

	pango_font_description_set_family(font, style->family);
	pango_font_description_set_absolute_size(font, font_size(style) * PANGO_SCALE);
	if (style->bold)
		pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
	if (style->italic)
		pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
	if (style->underline)
		pango_attr_list_insert(attributes,
				       pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
	if (style->strikeout)
		pango_attr_list_insert(attributes, pango_attr_strikethrough_new(TRUE));
	if (!style->kerning)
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
static void set_text(PangoLayout *layout, const struct text_style *style)
{
	g_autofree char *spaced = with_plain_spaces(style->text);
	int line_height;

	pango_layout_get_size(layout, NULL, &line_height); /* while it is one empty line */
	pango_layout_set_spacing(layout, to_units(style, round(to_pixels(style, line_height))) -
						 line_height);
	pango_layout_set_text(layout, spaced, -1);
}

static bool has_both_directions(PangoLayout *layout)
{
	bool found[2] = { false, false };

	for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
		found[((const PangoLayoutLine *)line->data)->resolved_dir == PANGO_DIRECTION_RTL] =
			true;
	return found[0] && found[1];
}

/* Tiled's left is the left in every script; Pango's is where a line begins. */
static PangoAlignment alignment_for(PangoLayout *layout, enum text_align align)
{
	bool mirrored = pango_layout_get_direction(layout, 0) == PANGO_DIRECTION_RTL;

	if (align == ALIGN_NATURAL)
		return has_both_directions(layout) ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT;
	if (align == ALIGN_CENTER)
		return PANGO_ALIGN_CENTER;
	return (align == ALIGN_END) != mirrored ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT;
}

#define NO_BREAK_SPACE "\u00a0"

/* The last line that there is room for, at least the first; or NULL if there is room for all. */
static const PangoLayoutLine *last_allowed(PangoLayout *layout, const struct text_style *style)
{
	PangoLayoutIter *lines = pango_layout_get_iter(layout);
	const PangoLayoutLine *last = NULL;

	for (int count = 1, bottom; !last; count++) {
		const PangoLayoutLine *line = pango_layout_iter_get_line_readonly(lines);

		if (!pango_layout_iter_next_line(lines))
			break;
		pango_layout_iter_get_line_yrange(lines, NULL, &bottom);
		if (count == style->max_lines ||
		    (style->max_height > 0 && to_pixels(style, bottom) > style->max_height))
			last = line;
	}
	pango_layout_iter_free(lines);
	return last;
}

/* From that byte on, lines no longer break between words, so the first of them is full. */
static void join_words(PangoLayout *layout, int start)
{
	const char *text = pango_layout_get_text(layout);
	g_autoptr(GString) joined = g_string_new_len(text, start);

	for (text += start; *text; text++)
		g_string_append_len(joined, *text == ' ' ? NO_BREAK_SPACE : text,
				    *text == ' ' ? 2 : 1);
	pango_layout_set_text(layout, joined->str, -1);
}

/* Pango can only limit the lines of each paragraph, so letters go until the ellipsis fits. */
static void ellipsize(PangoLayout *layout, const struct text_style *style)
{
	const PangoLayoutLine *last = last_allowed(layout, style);

	if (last)
		join_words(layout, last->start_index);
	if (!last || !(last = last_allowed(layout, style)))
		return;

	g_autofree char *text =
		g_strndup(pango_layout_get_text(layout), (size_t)last->start_index + last->length);

	for (long step = 1;; step += 1 + step / 4) {
		while (g_str_has_suffix(g_strchomp(text), NO_BREAK_SPACE))
			text[strlen(text) - 2] = '\0';

		g_autofree char *cut = g_strconcat(text, "…", NULL);

		pango_layout_set_text(layout, cut, -1);
		if (!*text || !last_allowed(layout, style))
			break;
		*g_utf8_offset_to_pointer(text, MAX(g_utf8_strlen(text, -1) - step, 0)) = '\0';
	}
}

static PangoLayout *lay_out(PangoContext *context, const struct text_style *style, double width)
{
	PangoLayout *layout = pango_layout_new(context);

	set_style(layout, style);
	set_text(layout, style);
	pango_layout_set_alignment(layout, alignment_for(layout, style->across));
	pango_layout_set_justify(layout, style->across == ALIGN_JUSTIFY);
	if (style->wrap && width > 0) {
		pango_layout_set_width(layout, to_units(style, width));
		pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
	}
	if (style->max_lines > 0 || style->max_height > 0)
		ellipsize(layout, style);
	return layout;
}

static double share_before(enum text_align align)
{
	return align == ALIGN_CENTER ? 0.5 : align == ALIGN_END;
}

/* Where the layout's top left goes in the box, and the part of the box that it inks. */
struct setting {
	double x, y, height;
	struct rect lines;
	cairo_rectangle_t ink;
	cairo_matrix_t matrix; /* from the box to where it is drawn */
	const struct text_style *style;
};

static struct setting set_in_box(PangoLayout *layout, const struct text_style *style,
				 const struct text_box *box)
{
	PangoRectangle extents, logical;
	struct setting setting = { .style = style };

	pango_layout_get_extents(layout, &extents, &logical);
	if (pango_layout_get_width(layout) < 0)
		setting.x = share_before(style->across) *
			    (box->width - to_pixels(style, logical.width));

	/* Tiled rounds the first line's ascent up. */
	double ascent = to_pixels(style, pango_layout_get_baseline(layout));
	double headroom = ceil(ascent) - ascent;

	setting.height = ceil(headroom + to_pixels(style, logical.height));
	setting.y = headroom + share_before(style->down) * (box->height - setting.height);

	setting.lines = pixels_round(style, logical);

	struct rect ink = pixels_round(style, extents);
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
	uint32_t color = setting->style->color;
	double scale = scale_of(setting->style);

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
		scaled_glyphs_show(cairo, layout, setting->x, setting->y, scale);
	}

	cairo_status_t status = cairo_status(cairo);

	cairo_destroy(cairo);
	cairo_surface_destroy(surface);
	return status == CAIRO_STATUS_SUCCESS ||
	       fail(error, ERROR_INTERNAL, "cannot draw text: %s", cairo_status_to_string(status));
}

static bool prepare(struct text_context **text_context, const struct text_style *style,
		    struct error *error)
{
	long length = g_utf8_strlen(style->text, -1);

	if (style->pixel_size < 1 || style->pixel_size > MAX_PIXEL_SIZE)
		return fail(error, ERROR_LIMIT, "text can be 1 to %d pixels high, not %d",
			    MAX_PIXEL_SIZE, style->pixel_size);

	int32_t most = MAX_EXTENT / MAX(style->pixel_size, font_size(style));

	if (length > most)
		return fail(error, ERROR_LIMIT,
			    "the text has %ld characters; at %d pixels it can have %d", length,
			    style->pixel_size, most);
	/* GLib aborts without memory, and a font that could not be opened is never tried again. */
	if (!probe_address_space(HEADROOM, error) || !probe_descriptors(error)) {
		error_locate(error, "cannot draw text");
		return false;
	}
	if (!*text_context && !(*text_context = calloc(1, sizeof(**text_context))))
		return fail_memory(error);
	use_family(*text_context, style->family);
	return true;
}

/* Draws the pixels of `rect`, and frees the layout. */
static struct image *finish(struct text_context *text_context, struct pool *pool,
			    PangoLayout *layout, const struct setting *setting, struct rect rect,
			    struct error *error)
{
	struct image *image = image_create(pool, rect_size(rect), error);
	cairo_matrix_t matrix = setting->matrix;

	matrix.x0 -= rect.x0;
	matrix.y0 -= rect.y0;
	if (image && !show(image, &matrix, layout, setting, error)) {
		pool_free(pool, image);
		image = NULL;
	}
	text_context->lacked_glyphs |= pango_layout_get_unknown_glyphs_count(layout) > 0;
	g_object_unref(layout);
	return image;
}

struct image *text_draw(struct text_context **text_context, struct pool *pool,
			const struct text_style *style, const struct text_box *box,
			struct text_place *place, struct error *error)
{
	if (!prepare(text_context, style, error))
		return NULL;

	PangoLayout *layout = lay_out((*text_context)->context, style, box->width);
	struct setting setting = set_in_box(layout, style, box);

	cairo_matrix_init_translate(&setting.matrix, box->x, box->y);
	cairo_matrix_rotate(&setting.matrix, box->degrees * (M_PI / 180));

	struct rect rect = pixels_under(&setting.matrix, setting.ink);

	*place = (struct text_place){ { rect.x0, rect.y0 },
				      (int32_t)setting.height,
				      (int32_t)setting.x + setting.lines.x0,
				      (int32_t)setting.x + setting.lines.x1,
				      pango_layout_get_line_readonly(layout, 0)->resolved_dir ==
					      PANGO_DIRECTION_RTL };
	return finish(*text_context, pool, layout, &setting, rect, error);
}

struct image *text_draw_block(struct text_context **text_context, struct pool *pool,
			      const struct text_style *style, int32_t width, struct size padding,
			      struct error *error)
{
	if (!prepare(text_context, style, error))
		return NULL;

	PangoLayout *layout = lay_out((*text_context)->context, style, width);
	PangoRectangle ink, logical;

	pango_layout_get_extents(layout, &ink, &logical);

	struct rect lines = rect_hull(pixels_round(style, ink), pixels_round(style, logical));
	struct rect rect = { lines.x0 - padding.width, lines.y0 - padding.height,
			     lines.x1 + padding.width, lines.y1 + padding.height };
	struct setting setting = {
		.ink = { rect.x0, rect.y0, rect_width(rect), rect_height(rect) },
		.style = style,
	};

	cairo_matrix_init_identity(&setting.matrix);
	return finish(*text_context, pool, layout, &setting, rect, error);
}
