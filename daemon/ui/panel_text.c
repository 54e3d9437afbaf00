#include "ui/panel_text.h"

#include <glib.h>
#include <math.h>

#include "text/bitmap_font.h"
#include "text/layout.h"

static bool is_centered(const struct panel_style *style)
{
	return style->image || style->anchor % 3 == 1;
}

static struct size measure_plain(const char *text, size_t columns, int32_t scale)
{
	struct size size = { 0, 0 };

	do {
		int32_t length = (int32_t)bitmap_font_break_line(text, columns, &text);

		size.width = MAX(size.width, length * BITMAP_FONT_WIDTH * scale);
		size.height += BITMAP_FONT_HEIGHT * scale;
	} while (*text);
	return size;
}

static bool draw_plain(struct panel_text *panel_text, struct pool *pool,
		       const struct panel_style *style, struct size room, struct error *error)
{
	int32_t scale = MAX((int32_t)lround(style->size / BITMAP_FONT_HEIGHT), 1);
	size_t columns = (size_t)MAX(room.width / (BITMAP_FONT_WIDTH * scale), 1);
	struct size size = measure_plain(style->text, columns, scale);

	size = (struct size){ MIN(size.width, room.width), MIN(size.height, room.height) };
	*panel_text = (struct panel_text){ .size = size, .image = image_create(pool, size, error) };
	if (!panel_text->image)
		return false;

	struct bitmap_font_pen pen = { panel_text->image->pixels, rect_at(0, 0, size), scale,
				       pixel_premultiply(style->color) };
	const char *rest = style->text;

	for (int32_t y = 0; y < size.height; y += BITMAP_FONT_HEIGHT * scale) {
		const char *line = rest;
		size_t length = bitmap_font_break_line(line, columns, &rest);
		int32_t spare = size.width - (int32_t)length * BITMAP_FONT_WIDTH * scale;

		bitmap_font_draw(&pen, line, length, is_centered(style) ? spare / 2 : 0, y);
	}
	return true;
}

/* By the blocks that Unicode keeps for such scripts. */
static bool runs_from_right(gunichar letter)
{
	static const gunichar blocks[][2] = {
		{ 0x590, 0x8ff },     { 0xfb1d, 0xfdff },   { 0xfe70, 0xfeff },
		{ 0x10800, 0x10fff }, { 0x1e800, 0x1efff },
	};

	for (size_t i = 0; i < LENGTH(blocks); i++) {
		if (letter >= blocks[i][0] && letter <= blocks[i][1])
			return true;
	}
	return false;
}

/* Lines start at the side that their first letters ask for. If those disagree, they are centred. */
static enum text_align natural_alignment(const char *text)
{
	bool from_left = false, from_right = false, is_first = true;

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar letter = g_utf8_get_char(text);

		if (is_first && g_unichar_isalpha(letter)) {
			from_right |= runs_from_right(letter);
			from_left |= !runs_from_right(letter);
			is_first = false;
		}
		is_first |= letter == '\n';
	}
	if (!from_right)
		return ALIGN_START;
	return from_left ? ALIGN_CENTER : ALIGN_END;
}

static bool draw_typeset(struct panel_text *panel_text, struct pool *pool,
			 struct text_context **text_context, const struct text_style *style,
			 struct size room, struct error *error)
{
	struct text_box box = { .width = room.width, .height = room.height };
	struct text_place place;
	struct image *image = text_draw(text_context, pool, style, &box, &place, error);

	if (!image)
		return false;
	*panel_text = (struct panel_text){
		.size = { MIN(image->size.width, room.width), MIN(place.height, room.height) },
		.image = image,
		.image_top = place.at.y,
	};
	return true;
}

bool panel_text_draw(struct panel_text *panel_text, struct pool *pool,
		     struct artwork_cache *artwork_cache, const struct panel_style *style,
		     const char *family, struct size room, struct error *error)
{
	if (style->is_plain)
		return draw_plain(panel_text, pool, style, room, error);

	struct text_style text = {
		.text = style->text,
		.family = family,
		.pixel_size = (int32_t)lround(style->size),
		.color = style->color,
		.kerning = true,
		.wrap = true,
		.is_of_any_size = true,
		.across = is_centered(style) ? ALIGN_CENTER : natural_alignment(style->text),
	};

	return draw_typeset(panel_text, pool, artwork_cache_typesetter(artwork_cache), &text, room,
			    error);
}
