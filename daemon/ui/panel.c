#include "ui/panel.h"

#include <math.h>
#include <stdlib.h>

#include "base/json_build.h"
#include "scene/artwork/cache.h"

#define USUAL_MARGIN 16

/* Where they go on the screen. Each artwork is centred across the plate, or is NULL. */
struct panel_parts {
	struct rect rect;
	int32_t radius;
	struct artwork *image, *text;
	int32_t image_top, text_top;
};

struct text_args {
	struct text_style style; /* but for its strings, which are the key's */
	struct size room;
};

static bool build_text(struct cache_entry *entry, const void *data, struct error *error)
{
	struct text_args args = *(const struct text_args *)data;
	struct text_box box = { .width = args.room.width, .height = args.room.height };
	struct text_place place;

	args.style.text = entry->key.texts[0];
	args.style.family = entry->key.texts[1];

	const struct image *image =
		text_draw(entry->fonts, &entry->pool, &args.style, &box, &place, error);

	if (!image)
		return false;
	entry->body = (struct rect){ 0, 0, MIN(image->size.width, args.room.width),
				     MIN(place.height, args.room.height) };
	return entry_start(entry, NULL, rect_at(0, place.at.y, image->size), error) &&
	       entry_set_frame(entry, 0, image, error);
}

/* Wrapped and cut to the room. `size` gets the width of its letters and the height of its lines. */
static struct artwork *panel_text(const struct panel_style *style,
				  const struct item_context *context, struct size room,
				  struct size *size, struct error *error)
{
	static const struct artwork_type type = { build_text, true, .is_of_any_size = true };
	struct text_args args = {
		.style = { .pixel_size = (int32_t)lround(style->size),
			   .color = style->color,
			   .kerning = true,
			   .wrap = true,
			   .is_of_any_size = true,
			   .across = style->image || style->anchor % 3 == 1 ? ALIGN_CENTER
									    : ALIGN_NATURAL },
		.room = room,
	};
	struct cache_key key = {
		&type,
		{ args.style.pixel_size, style->color, args.style.across,
		  hash_key(room.width, room.height) },
		{ style->text, context->font },
	};
	struct artwork *text = artwork_cache_obtain(
		context->artworks, &key,
		&(struct build_args){ &args, sizeof(args), .work = WORK_UNKNOWN }, error);

	if (text)
		*size = rect_size(entry_of(text)->body);
	return text;
}

struct plate_args {
	struct panel_parts parts;
	struct rect shown;
	uint32_t background;
};

/* How far the centre of a pixel lies beyond the straight part of a side. */
static double into_corner(int32_t at, int32_t low, int32_t high, int32_t radius)
{
	return MAX(low + radius - at, at + 1 - (high - radius)) - 0.5;
}

static void paint_plate(const struct plate_args *args, uint32_t *pixel)
{
	uint32_t color = pixel_premultiply(args->background);
	struct rect rect = args->parts.rect;
	int32_t radius = args->parts.radius;

	for (int32_t y = args->shown.y0; y < args->shown.y1; y++) {
		double down = into_corner(y, rect.y0, rect.y1, radius);

		for (int32_t x = args->shown.x0; x < args->shown.x1; x++) {
			double across = into_corner(x, rect.x0, rect.x1, radius);
			double cover =
				down > 0 && across > 0 ? radius + 0.5 - hypot(across, down) : 1;

			*pixel++ = cover >= 1
					   ? color
					   : pixel_scale(color, (uint32_t)(255 * fmax(cover, 0)));
		}
	}
}

static void paint_centered(const struct canvas *canvas, struct rect plate,
			   const struct artwork *part, int32_t top)
{
	if (!part)
		return;

	int32_t left = plate.x0 + (rect_width(plate) - rect_width(entry_of(part)->canvas)) / 2;

	canvas_draw_sprite(canvas, part->sprites, (struct offset){ left, top }, 255);
}

static bool build_plate(struct cache_entry *entry, const void *data, struct error *error)
{
	const struct plate_args *args = data;
	const struct panel_parts *parts = &args->parts;
	struct image *image = image_create(&entry->pool, rect_size(args->shown), error);

	if (!image)
		return false;

	struct canvas canvas = { args->shown, image->pixels, (size_t)image->size.width,
				 kernels_best() };

	paint_plate(args, image->pixels);
	paint_centered(&canvas, parts->rect, parts->image, parts->image_top);
	paint_centered(&canvas, parts->rect, parts->text, parts->text_top);
	return entry_start(entry, NULL, args->shown, error) &&
	       entry_set_frame(entry, 0, image, error);
}

/* It is placed from the screen's top left, and has a copy of the style's text. */
static struct artwork *panel_picture(const struct panel_style *style,
				     const struct item_context *context,
				     const struct panel_parts *parts, struct error *error)
{
	static const struct artwork_type type = { build_plate, .is_of_any_size = true };
	struct rect rect = parts->rect, screen = rect_at(0, 0, context->screen);
	struct plate_args args = { *parts, .background = style->background };
	struct cache_key key = {
		&type,
		{ hash_key(rect.x0, rect.y0), hash_key(rect.x1, rect.y1),
		  hash_key(screen.x1, screen.y1), hash_key(parts->image_top, parts->text_top),
		  parts->radius, style->background,
		  parts->image ? entry_of(parts->image)->serial : 0,
		  parts->text ? entry_of(parts->text)->serial : 0 },
		{ style->text },
	};

	if (rect_overlaps(rect, screen))
		args.shown = rect_intersection(rect, screen);
	return artwork_cache_obtain(
		context->artworks, &key,
		&(struct build_args){
			&args, sizeof(args), { parts->image, parts->text }, rect_area(args.shown) },
		error);
}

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

/* It has no place on the map. */
static struct box panel_extent(const void *content)
{
	return NO_BOX;
}

static void panel_rescale(void *content, double factor)
{
}

static struct rect panel_bounds(const void *content, struct projection projection)
{
	return ((const struct panel *)content)->picture->reach;
}

static void panel_damage(const void *content, struct projection projection, struct rect view,
			 struct region *damage)
{
	region_add(damage, panel_bounds(content, projection));
}

static bool panel_holds(const void *content, struct projection projection, struct offset pixel)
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
	object_put(object, "rect", describe_box(box_of_rect(panel->rect)));
}

ITEM_KIND(panel, struct panel, panel);
