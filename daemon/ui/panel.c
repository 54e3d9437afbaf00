#include "ui/panel.h"

#include <math.h>
#include <stdlib.h>

#include "base/json_build.h"
#include "ui/panel_picture.h"

#define USUAL_MARGIN 16

/* A little way from a side, and right on the middle. */
static int32_t usual_margin(int side)
{
	return side == 1 ? 0 : USUAL_MARGIN;
}

/* Along one axis, on which the anchor is at the start (0), the middle (1) or the end (2). */
static int32_t start_along(int side, int32_t margin, int32_t length, int32_t screen)
{
	if (side == 1)
		return (int32_t)floor_div(screen - length, 2) + margin;
	return side == 0 ? margin : screen - length - margin;
}

/* One that is pushed nearly off the screen runs over its edge, and is not squeezed to nothing. */
static int32_t room_along(int side, int32_t margin, int32_t screen)
{
	int32_t taken = side == 1 ? 2 * (abs(margin) + USUAL_MARGIN)
				  : MAX(margin, 0) + MIN(MAX(margin, 0), USUAL_MARGIN);

	return MAX(screen - taken, screen / 4 + 1);
}

static bool has_text(const struct panel_style *style)
{
	return style->text && (style->text[0] || !style->image);
}

/* A bare logo has no plate to keep clear of. */
static struct size padding_for(const struct panel_style *style, struct size room)
{
	if (!has_text(style) && style->background >> 24 == 0)
		return (struct size){ 0, 0 };

	int32_t across = (int32_t)lround(style->size * 0.6);
	int32_t down = style->image ? across : (int32_t)lround(style->size * 0.35);

	return (struct size){ MIN(across, room.width / 6), MIN(down, room.height / 6) };
}

/* Gives the image's size within the room, and makes a reduced copy if that is not its own. */
static bool fit_image(struct panel *panel, struct artwork_request *artworks, struct size room,
		      struct size *size, struct error *error)
{
	struct size own = artwork_image(panel->style.image)->size;
	double scale = fmin((double)room.width / own.width, (double)room.height / own.height);

	*size = own;
	if (scale >= 1)
		return true;
	*size = (struct size){ MAX((int32_t)lround(own.width * scale), 1),
			       MAX((int32_t)lround(own.height * scale), 1) };

	struct marker_transform transform = { .size = MAX(size->width, size->height),
					      .anchor = ANCHOR_TOP_LEFT };

	panel->reduced = artwork_transform(artworks, panel->style.image, &transform, error);
	return panel->reduced != NULL;
}

/* The text comes first, and the image gets the height that is left: a third at least. */
static bool lay_out(struct panel *panel, struct panel_parts *parts,
		    const struct item_context *context, struct error *error)
{
	const struct panel_style *style = &panel->style;
	struct size screen = context->screen, text = { 0, 0 }, image = { 0, 0 };
	struct size room = { room_along(style->anchor % 3, style->margin.x, screen.width),
			     room_along(style->anchor / 3, style->margin.y, screen.height) };

	if (style->width > 0)
		room.width = style->width;

	struct size padding = padding_for(style, room);
	int32_t gap = has_text(style) && style->image ? padding.height / 2 : 0;

	room.width -= 2 * padding.width;
	room.height -= 2 * padding.height;
	if (has_text(style)) {
		struct size share = { room.width,
				      room.height - (style->image ? room.height / 3 : 0) };

		parts->text = panel_text(style, context, share, &text, error);
		if (!parts->text)
			return false;
	}
	room.height = MAX(room.height - text.height - gap, 1);
	if (style->image && !fit_image(panel, context->artworks, room, &image, error))
		return false;

	struct size size = {
		style->width > 0 ? style->width : MAX(image.width, text.width) + 2 * padding.width,
		image.height + gap + text.height + 2 * padding.height,
	};

	panel->rect = parts->rect = rect_at(
		start_along(style->anchor % 3, style->margin.x, size.width, screen.width),
		start_along(style->anchor / 3, style->margin.y, size.height, screen.height), size);
	parts->radius = MIN(padding.width, padding.height);
	parts->image = panel->reduced ? panel->reduced : style->image;
	parts->image_top = panel->rect.y0 + padding.height;
	parts->text_top = parts->image_top + image.height + gap;
	return true;
}

static void panel_clear(void *content)
{
	struct panel *panel = content;

	artwork_release(panel->picture);
	artwork_release(panel->reduced);
	artwork_release(panel->style.image);
}

static bool panel_init(void *content, const struct item_context *context, struct error *error)
{
	struct panel *panel = content;
	struct panel_style *style = &panel->style;
	struct panel_parts parts = { 0 };

	panel->picture = panel->reduced = NULL;
	artwork_hold(style->image);
	style->margin.x = style->has_x ? style->margin.x : usual_margin(style->anchor % 3);
	style->margin.y = style->has_y ? style->margin.y : usual_margin(style->anchor / 3);
	if (lay_out(panel, &parts, context, error))
		panel->picture = panel_picture(style, context, &parts, error);
	artwork_release(parts.text);
	if (!panel->picture) {
		panel_clear(panel);
		return false;
	}
	style->text = artwork_text(panel->picture);
	return true;
}

static unsigned panel_traits(const void *content)
{
	return ITEM_ON_SCREEN | ITEM_HAS_TEXT;
}

/* It has no place on the map, and damages none of it. */
static void panel_extent(const void *content, struct vertex *low, struct vertex *high)
{
}

static void panel_damage(const void *content, int32_t zoom, struct rect view, struct region *damage)
{
}

static struct rect panel_bounds(const void *content, int32_t zoom)
{
	return ((const struct panel *)content)->picture->reach;
}

static bool panel_holds(const void *content, int32_t zoom, struct offset pixel)
{
	return rect_holds(((const struct panel *)content)->rect, pixel.x, pixel.y);
}

static void panel_paint(const void *content, const struct item_painter *painter)
{
	const struct panel *panel = content;

	canvas_draw_sprite(painter->canvas, panel->picture->sprites, (struct offset){ 0, 0 }, 255);
}

static void panel_describe(const void *content, json_t **object)
{
	const struct panel *panel = content;

	object_put(object, "text", json_string(panel->style.text ? panel->style.text : ""));
	object_put(object, "rect", describe_rect(panel->rect));
}

ITEM_KIND(panel, struct panel, panel);
