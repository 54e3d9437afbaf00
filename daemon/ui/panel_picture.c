#include "ui/panel_picture.h"

#include <math.h>

#include "scene/artwork/cache.h"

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

struct artwork *panel_text(const struct panel_style *style, const struct item_context *context,
			   struct size room, struct size *size, struct error *error)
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

struct artwork *panel_picture(const struct panel_style *style, const struct item_context *context,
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
