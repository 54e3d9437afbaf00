#include "ui/panel.h"

#include <math.h>
#include <stdlib.h>

#include "ui/panel_text.h"

#define USUAL_MARGIN 16

/* What goes on the plate, from the top down. */
struct parts {
	struct size padding;
	struct size image;
	int32_t gap;
	struct panel_text text;
};

struct offset panel_usual_margin(enum anchor anchor)
{
	return (struct offset){ anchor % 3 == 1 ? 0 : USUAL_MARGIN,
				anchor / 3 == 1 ? 0 : USUAL_MARGIN };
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

static bool fit_image(struct panel *panel, struct artwork_cache *artwork_cache, struct size room,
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

	panel->reduced = artwork_transform(artwork_cache, panel->style.image, &transform, error);
	return panel->reduced != NULL;
}

/* The text comes first, and the image gets the height that is left: a third at least. */
static bool make_parts(struct panel *panel, struct parts *parts,
		       struct artwork_cache *artwork_cache, const char *family, struct size screen,
		       struct error *error)
{
	const struct panel_style *style = &panel->style;
	struct size room = { room_along(style->anchor % 3, style->margin.x, screen.width),
			     room_along(style->anchor / 3, style->margin.y, screen.height) };

	if (style->width > 0)
		room.width = style->width;
	parts->padding = padding_for(style, room);
	room.width -= 2 * parts->padding.width;
	room.height -= 2 * parts->padding.height;
	if (has_text(style)) {
		struct size share = { room.width,
				      room.height - (style->image ? room.height / 3 : 0) };

		if (!panel_text_draw(&parts->text, &panel->pool, artwork_cache, style, family,
				     share, error))
			return false;
		parts->gap = style->image ? parts->padding.height / 2 : 0;
	}
	room.height = MAX(room.height - parts->text.size.height - parts->gap, 1);
	return !style->image || fit_image(panel, artwork_cache, room, &parts->image, error);
}

static struct rect place(const struct panel_style *style, const struct parts *parts,
			 struct size screen)
{
	struct size size = {
		MAX(parts->image.width, parts->text.size.width) + 2 * parts->padding.width,
		parts->image.height + parts->gap + parts->text.size.height +
			2 * parts->padding.height,
	};

	if (style->width > 0)
		size.width = style->width;
	return rect_at(start_along(style->anchor % 3, style->margin.x, size.width, screen.width),
		       start_along(style->anchor / 3, style->margin.y, size.height, screen.height),
		       size);
}

/* How far the centre of a pixel lies beyond the straight part of a side. */
static double into_corner(int32_t at, int32_t low, int32_t high, int32_t radius)
{
	return MAX(low + radius - at, at + 1 - (high - radius)) - 0.5;
}

static void paint_plate(const struct panel *panel, struct image *picture, int32_t radius)
{
	uint32_t color = pixel_premultiply(panel->style.background), *pixel = picture->pixels;
	struct rect rect = panel->rect;

	for (int32_t y = panel->shown.y0; y < panel->shown.y1; y++) {
		double down = into_corner(y, rect.y0, rect.y1, radius);

		for (int32_t x = panel->shown.x0; x < panel->shown.x1; x++) {
			double across = into_corner(x, rect.x0, rect.x1, radius);
			double cover =
				down > 0 && across > 0 ? radius + 0.5 - hypot(across, down) : 1;

			*pixel++ = cover >= 1
					   ? color
					   : pixel_scale(color, (uint32_t)(255 * fmax(cover, 0)));
		}
	}
}

/* `box` is where the pixels go on the screen. */
static void paint_pixels(const struct panel *panel, struct image *picture, const uint32_t *pixels,
			 ptrdiff_t stride, struct rect box)
{
	struct rect shown = panel->shown, cut = rect_intersection(box, shown);

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		const uint32_t *from = &pixels[(y - box.y0) * stride];
		uint32_t *to = &picture->pixels[(ptrdiff_t)(y - shown.y0) * picture->size.width];

		for (int32_t x = cut.x0; x < cut.x1; x++)
			to[x - shown.x0] = pixel_over(from[x - box.x0], to[x - shown.x0]);
	}
}

static int32_t centered(const struct panel *panel, int32_t width)
{
	return panel->rect.x0 + (rect_width(panel->rect) - width) / 2;
}

static void paint_image(const struct panel *panel, struct image *picture, const struct image *image,
			int32_t top)
{
	paint_pixels(panel, picture, image->pixels, image->size.width,
		     rect_at(centered(panel, image->size.width), top, image->size));
}

static void paint(const struct panel *panel, struct image *picture, const struct parts *parts)
{
	int32_t top = panel->rect.y0 + parts->padding.height;

	paint_plate(panel, picture, MIN(parts->padding.width, parts->padding.height));
	if (panel->reduced) {
		const struct placed_sprite *reduced = panel->reduced->sprites;

		paint_pixels(panel, picture, reduced->sprite->pixels, reduced->sprite->stride,
			     rect_moved(reduced->box, centered(panel, parts->image.width), top));
	} else if (panel->style.image) {
		paint_image(panel, picture, artwork_image(panel->style.image), top);
	}
	if (parts->text.image)
		paint_image(panel, picture, parts->text.image,
			    top + parts->image.height + parts->gap + parts->text.image_top);
}

static bool draw(struct panel *panel, struct artwork_cache *artwork_cache, const char *family,
		 struct size screen, struct error *error)
{
	struct parts parts = { 0 };

	if (!make_parts(panel, &parts, artwork_cache, family, screen, error))
		return false;
	panel->rect = place(&panel->style, &parts, screen);
	if (rect_overlaps(panel->rect, rect_at(0, 0, screen)))
		panel->shown = rect_intersection(panel->rect, rect_at(0, 0, screen));

	struct image *picture = image_create(&panel->pool, rect_size(panel->shown), error);

	if (!picture)
		return false;
	paint(panel, picture, &parts);
	pool_free(&panel->pool, parts.text.image);
	panel->picture = picture;
	return true;
}

struct panel *panel_create(struct budget *budget, struct artwork_cache *artwork_cache,
			   const struct panel_style *style, const char *family, struct size screen,
			   struct error *error)
{
	struct panel *panel = calloc(1, sizeof(*panel));

	if (!panel)
		return no_memory(error);
	panel->pool.budget = budget;
	panel->style = *style;
	artwork_hold(style->image);
	if (style->text)
		panel->style.text = pool_strdup(&panel->pool, style->text, error);
	if ((!style->text || panel->style.text) &&
	    draw(panel, artwork_cache, family, screen, error))
		return panel;
	panel_destroy(panel);
	return NULL;
}

void panel_destroy(struct panel *panel)
{
	if (!panel)
		return;
	artwork_release(panel->reduced);
	artwork_release(panel->style.image);
	pool_clear(&panel->pool);
	free(panel);
}
