#include "render/items/paint_items.h"

#include "render/items/polyline_paint.h"

/* Each pixel takes the one of the picture that is under its centre. */
static void draw_shrunk(const struct scene *scene, const struct marker *marker,
			const struct canvas *canvas)
{
	int32_t zoom = scene->camera.pose.zoom;
	const struct placed_sprite *picture = marker_sprite(marker, scene->animation_clock.time);
	struct rect cut = rect_intersection(marker_lay_out(marker, zoom).box, canvas->rect);
	struct offset foot = marker_foot(marker);

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		for (int32_t x = cut.x0; x < cut.x1; x++) {
			int64_t u =
				floor_div((2 * (int64_t)x + 1) * (ZOOM_UNIT / 2), zoom) - foot.x;
			int64_t v =
				floor_div((2 * (int64_t)y + 1) * (ZOOM_UNIT / 2), zoom) - foot.y;
			uint32_t pixel, *to = canvas_at(canvas, x, y);

			if (!rect_holds(picture->box, u, v))
				continue;
			placed_sprite_sample(picture, (int32_t)u, (int32_t)v, 1, &pixel);
			*to = pixel_over(pixel_scale(pixel, marker_alpha(marker)), *to);
		}
	}
}

static void draw_marker(const struct scene *scene, const struct marker *marker,
			const struct canvas *canvas)
{
	const struct appearance *appearance = &marker->appearance;
	struct marker_layout layout = marker_lay_out(marker, scene->camera.pose.zoom);
	uint8_t alpha = marker_alpha(marker);

	/* The boxes are at hand, while the figures are seldom in the cache. */
	if (!appearance->style.layer && rect_overlaps(layout.box, canvas->rect))
		canvas_draw_sprite(canvas, marker_sprite(marker, scene->animation_clock.time),
				   layout.foot, alpha);
	if (alpha > 0 && rect_overlaps(layout.label_box, canvas->rect))
		canvas_draw_sprite(canvas, appearance->label->sprites, layout.label_foot, alpha);
}

void paint_items(const struct scene *scene, const struct canvas *canvas)
{
	struct items *items = scene->items;
	/* The reduced copies of the map have no markers, or each step would spoil them. */
	size_t count = scene_uses_mipmaps(scene)
			       ? items_search_standing(items, scene->map, canvas->rect)
			       : 0;

	for (size_t i = 0; i < count; i++)
		draw_shrunk(scene, &items->found[i]->marker, canvas);
	count = items_search_floating(items, canvas->rect);
	for (size_t i = 0; i < count; i++) {
		struct item *item = items->found[i];

		if (item->kind == ITEM_MARKER)
			draw_marker(scene, &item->marker, canvas);
		else
			polyline_paint(items, item, canvas);
	}
}
