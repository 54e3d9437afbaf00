#include "ui/panel.h"

#include <math.h>

#include "base/json_build.h"
#include "scene/items/controls.h"
#include "ui/plate.h"

#define PRESSED_SHARE 0.25
#define PRESSED_GREY 0x60808080
/* A module of a QR code is this many times smaller than the text, unless the panel has a size. */
#define MODULES_IN_SIZE 5

struct panel_layout {
	struct size padding, room; /* the second is inside the first */
	struct size text, picture;
	int32_t gap; /* between those */
	bool is_beside;
};

static bool has_picture(const struct panel_style *style)
{
	return style->image || style->qr;
}

static bool has_text(const struct panel_style *style)
{
	return style->text && (style->text[0] || !has_picture(style));
}

/* A bare logo has no plate to keep clear of. Padding gives way before a line of text does. */
static struct size padding_for(const struct panel_style *style, struct size room)
{
	if (style->has_padding)
		return (struct size){ MIN(style->padding, (room.width - 1) / 2),
				      MIN(style->padding, (room.height - 1) / 2) };
	if (!has_text(style) && style->background >> 24 == 0)
		return (struct size){ 0, 0 };

	int32_t across = (int32_t)lround(style->size * 0.6);
	int32_t down = has_picture(style) ? across : (int32_t)lround(style->size * 0.35);

	if (style->anchoring.size.height > 0) {
		across = MIN(across, room.width / 20);
		down = MIN(down, MAX(room.height - (int32_t)(1.25 * style->size), 0) / 2);
	}
	return (struct size){ MIN(across, room.width / 6), MIN(down, room.height / 6) };
}

static enum text_align line_alignment(const struct panel_style *style,
				      const struct panel_layout *layout)
{
	static const enum text_align by_align[] = { [PANEL_ALIGN_LEFT] = ALIGN_START,
						    [PANEL_ALIGN_CENTER] = ALIGN_CENTER,
						    [PANEL_ALIGN_RIGHT] = ALIGN_END,
						    [PANEL_ALIGN_START] = ALIGN_NATURAL };

	if (style->align != PANEL_ALIGN_USUAL)
		return by_align[style->align];
	return !layout->is_beside && (has_picture(style) || style->anchoring.anchor % 3 == 1)
		       ? ALIGN_CENTER
		       : ALIGN_NATURAL;
}

/* Wrapped and cut to that room. */
static bool get_text(struct panel *panel, struct panel_layout *layout, struct size room,
		     const struct item_context *context, struct error *error)
{
	const struct panel_style *style = &panel->style;
	struct text_look look = {
		.size = (int32_t)lround(style->size),
		.color = style->color,
		.bold = style->bold,
		.across = line_alignment(style, layout),
		.max_lines = style->lines,
		.max_height = style->anchoring.size.height > 0 ? MAX(room.height, 1) : 0,
		.room = { MAX(room.width, 1), MAX(room.height, 1) },
	};

	if (!has_text(style))
		return true;
	panel->text = artwork_of_text(context->artworks, style->text, context->font, &look, error);
	if (panel->text)
		layout->text = artwork_text_metrics(panel->text).size;
	return panel->text != NULL;
}

/* It is reduced if it does not fit. */
static bool get_image(struct panel *panel, struct size room, struct size *size,
		      struct artwork_request *artworks, struct error *error)
{
	struct size own = artwork_image(panel->style.image)->size;
	double scale =
		fmin(fmin((double)room.width / own.width, (double)room.height / own.height), 1);

	*size = (struct size){ MAX((int32_t)lround(own.width * scale), 1),
			       MAX((int32_t)lround(own.height * scale), 1) };

	struct marker_transform transform = { .size = MAX(size->width, size->height),
					      .anchor = ANCHOR_TOP_LEFT };

	panel->picture =
		scale < 1 ? artwork_transform(artworks, panel->style.image, &transform, error)
			  : artwork_hold(panel->style.image);
	return panel->picture != NULL;
}

/* Modules are whole pixels, or a camera could not tell them apart. */
static bool get_qr_code(struct panel *panel, struct size room, struct size *size,
			struct artwork_request *artworks, struct error *error)
{
	const struct panel_style *style = &panel->style;
	struct artwork *smallest = artwork_of_qr_code(artworks, style->qr, 1, error);

	if (!smallest)
		return false;

	int32_t modules = artwork_image(smallest)->size.width;
	int32_t module = MIN(room.width, room.height) / modules;

	if (style->anchoring.size.width == 0 && style->anchoring.size.height == 0)
		module = MIN(module, (int32_t)ceil(style->size / MODULES_IN_SIZE));
	*size = (struct size){ modules * module, modules * module };
	if (module > 0)
		panel->picture = artwork_of_qr_code(artworks, style->qr, module, error);
	else
		error_set(error, ERROR_PARAMS,
			  "qr: the code needs %dx%d pixels, and the panel has %dx%d for it",
			  modules, modules, room.width, room.height);
	artwork_release(smallest);
	return panel->picture != NULL;
}

static bool get_picture(struct panel *panel, struct panel_layout *layout, struct size room,
			struct artwork_request *artworks, struct error *error)
{
	room = (struct size){ MAX(room.width, 1), MAX(room.height, 1) };
	return !has_picture(&panel->style) ||
	       (panel->style.qr ? get_qr_code : get_image)(panel, room, &layout->picture, artworks,
							   error);
}

/*
 * Beside the text, the picture comes first, and takes at most two fifths of the width. Above or
 * below, it gets the height that the text leaves: a third at least.
 */
static bool get_parts(struct panel *panel, struct panel_layout *layout,
		      const struct item_context *context, struct error *error)
{
	struct size room = layout->room;

	if (layout->is_beside)
		return get_picture(panel, layout, (struct size){ room.width * 2 / 5, room.height },
				   context->artworks, error) &&
		       get_text(panel, layout,
				(struct size){ room.width - layout->picture.width - layout->gap,
					       room.height },
				context, error);

	int32_t reserved = has_picture(&panel->style) ? room.height / 3 : 0;

	return get_text(panel, layout, (struct size){ room.width, room.height - reserved }, context,
			error) &&
	       get_picture(
		       panel, layout,
		       (struct size){ room.width, room.height - layout->text.height - layout->gap },
		       context->artworks, error);
}

/* How many halves of the spare width go to the left of a part. */
static int32_t halves_on_left(const struct panel *panel, const struct panel_layout *layout)
{
	enum panel_align align = panel->style.align;

	if (align == PANEL_ALIGN_START || (align == PANEL_ALIGN_USUAL && layout->is_beside))
		return panel->text && artwork_text_metrics(panel->text).is_right_to_left ? 2 : 0;
	return align == PANEL_ALIGN_USUAL ? 1 : (int32_t)align - PANEL_ALIGN_LEFT;
}

static struct offset place_in(struct rect rect, struct size size, int32_t halves)
{
	return (struct offset){ rect.x0 + (rect_width(rect) - size.width) * halves / 2,
				rect.y0 + (rect_height(rect) - size.height) / 2 };
}

static void place_parts(struct panel *panel, const struct panel_layout *layout)
{
	struct size padding = layout->padding, picture = layout->picture, text = layout->text;
	struct rect inner =
		rect_inset(panel->rect, (struct sides){ padding.height, padding.width,
							padding.height, padding.width });
	struct rect for_text = inner, for_picture = inner;
	bool is_first =
		panel->style.image_side == IMAGE_TOP || panel->style.image_side == IMAGE_LEFT;
	int32_t halves = halves_on_left(panel, layout), taken = picture.width + layout->gap;

	if (layout->is_beside) {
		for_text = rect_inset(inner, is_first ? (struct sides){ .left = taken }
						      : (struct sides){ .right = taken });
	} else {
		int32_t height = picture.height + layout->gap + text.height;
		int32_t top = inner.y0 + (rect_height(inner) - height) / 2;

		for_picture.y0 = is_first ? top : top + height - picture.height;
		for_picture.y1 = for_picture.y0 + picture.height;
		for_text.y0 = is_first ? top + height - text.height : top;
		for_text.y1 = for_text.y0 + text.height;
	}
	panel->picture_at = place_in(for_picture, picture,
				     !layout->is_beside ? halves
				     : is_first		? 0
							: 2);
	panel->text_at = place_in(for_text, text, halves);
}

static bool lay_out(struct panel *panel, const struct item_context *context, struct error *error)
{
	const struct panel_style *style = &panel->style;
	struct size room = anchoring_room(&style->anchoring, context->screen),
		    padding = padding_for(style, room);
	bool has_both = has_text(style) && has_picture(style);
	struct panel_layout layout = {
		padding,
		{ room.width - 2 * padding.width, room.height - 2 * padding.height },
		.is_beside = has_both &&
			     (style->image_side == IMAGE_LEFT || style->image_side == IMAGE_RIGHT),
	};

	layout.gap = !has_both		? 0
		     : layout.is_beside ? (int32_t)(style->size * 0.6)
					: padding.height / 2;
	if (!get_parts(panel, &layout, context, error))
		return false;

	struct size text = layout.text, picture = layout.picture;
	struct size both = layout.is_beside
				   ? (struct size){ picture.width + layout.gap + text.width,
						    MAX(picture.height, text.height) }
				   : (struct size){ MAX(picture.width, text.width),
						    picture.height + layout.gap + text.height };

	panel->rect = anchoring_place(
		&style->anchoring, context->screen,
		(struct size){ both.width + 2 * padding.width, both.height + 2 * padding.height });
	panel->radius = style->has_radius ? style->radius
			: style->has_padding || style->anchoring.size.height > 0
				? (int32_t)(style->size * 0.35)
				: MIN(padding.width, padding.height);
	place_parts(panel, &layout);
	return true;
}

static void panel_clear(void *content)
{
	struct panel *panel = content;

	artwork_release(panel->text);
	artwork_release(panel->picture);
	artwork_release(panel->style.image);
}

static bool panel_init(void *content, const struct item_context *context, struct error *error)
{
	struct panel *panel = content;
	struct panel_style *style = &panel->style;

	panel->text = panel->picture = NULL;
	artwork_hold(style->image);
	if (!lay_out(panel, context, error)) {
		panel_clear(panel);
		return false;
	}
	if (style->text)
		style->text = panel->text ? artwork_text(panel->text) : "";
	if (style->qr)
		style->qr = artwork_text(panel->picture);
	return true;
}

static unsigned panel_traits(const void *content)
{
	return ITEM_ON_SCREEN | ITEM_HAS_TEXT |
	       (((const struct panel *)content)->style.passive ? ITEM_PASSIVE : 0);
}

static void panel_paint(const void *content, const struct item_painter *painter)
{
	const struct panel *panel = content;
	const struct panel_style *style = &panel->style;
	struct canvas canvas = canvas_part(painter->canvas, panel->rect);
	bool is_pressed = control_is_pressed(painter, content, 1);
	struct plate plate = { panel->rect, panel->radius,
			       is_pressed && style->has_pressed ? style->pressed
								: style->background };

	plate_paint(&canvas, plate);
	if (panel->picture)
		canvas_draw_sprite(&canvas, panel->picture->sprites, panel->picture_at, 255);
	if (panel->text)
		canvas_draw_sprite(&canvas, panel->text->sprites, panel->text_at, 255);
	plate.color = panel->text ? color_faded(style->color, PRESSED_SHARE) : PRESSED_GREY;
	if (is_pressed && !style->has_pressed)
		plate_paint(&canvas, plate);
}

static void panel_describe(const void *content, json_t **object)
{
	const struct panel *panel = content;

	object_put(object, "text", json_string(panel->style.text ? panel->style.text : ""));
	object_put(object, "rect", describe_box(box_of_rect(panel->rect)));
}

static struct rect panel_solid(const void *content)
{
	const struct panel *panel = content;
	const struct panel_style *style = &panel->style;

	return plate_solid((struct plate){
		panel->rect, panel->radius,
		style->background & (style->has_pressed ? style->pressed : UINT32_MAX) });
}

/* All of it is one button. */
static uint64_t panel_part_at(const void *content, struct offset pixel)
{
	return control_holds(content, UNZOOMED, pixel);
}

static const struct control_kind panel_control = { .solid = panel_solid, .part_at = panel_part_at };

CONTROL_KIND(panel);
