/* Painting what floats above the scaled map: markers, labels, lines and areas. */
#include "render/paint_band.h"

#include "render/items/drawing_cache.h"
#include "render/items/late_composite.h"
#include "scene/items/query.h"

/* Each pixel takes the one of the picture that is under its centre. */
static void draw_shrunk(const struct standing_sprite *sprite, struct projection projection,
			const struct canvas *canvas)
{
	const struct placed_sprite *picture = sprite->picture;
	struct rect cut = rect_intersection(map_to_world(sprite->box, projection), canvas->rect);
	struct offset foot = sprite->foot;
	uint8_t alpha = layer_alpha(sprite->layer);

	for (int32_t y = cut.y0; y < cut.y1; y++) {
		for (int32_t x = cut.x0; x < cut.x1; x++) {
			int64_t u = (int64_t)floor((x + 0.5) / projection.zoom) - foot.x;
			int64_t v = (int64_t)floor((y + 0.5) / projection.zoom) - foot.y;
			uint32_t pixel, *to = canvas_at(canvas, x, y);

			if (!rect_holds(picture->box, u, v))
				continue;
			placed_sprite_sample(picture, (int32_t)u, (int32_t)v, 1, &pixel);
			*to = pixel_over(pixel_scale(pixel, alpha), *to);
		}
	}
}

static void draw_cached(const struct item_painter *painter, const struct drawing *drawing)
{
	struct paint_context *context = painter->data;

	if (drawing_cache_paint(context->drawings, drawing, painter->canvas) == PAINT_PENDING)
		context->is_pending = true;
}

/* So that the result is the same as over pixels that were read back from the ring. */
static void round_under(const struct paint_context *context, const struct canvas *canvas,
			const struct item *item)
{
	if (context->format == &pixel_formats[PIXEL_RGB565])
		canvas_round_to_rgb565(canvas, item->entry.bounds);
}

/* Decluttered labels lie over all other items, so that no marker of a crowd hides one. */
static void paint_labels(const struct paint_context *context, size_t count,
			 const struct item_painter *painter)
{
	for (size_t i = 0; i < count; i++) {
		const struct item *item = context->items[i];

		if (item->traits & ITEM_HAS_LABELS) {
			round_under(context, painter->canvas, item);
			item->kind->paint(&item->content, painter);
		} else if (item->kind == &marker_kind && marker_shows_label(&item->marker)) {
			round_under(context, painter->canvas, item);
			marker_paint_label(&item->marker, painter);
		}
	}
}

void paint_items(struct paint_context *context, const struct canvas *canvas, enum band_parts parts)
{
	const struct scene *scene = context->scene;
	const struct item_painter painter = { canvas,
					      camera_projection(&scene->camera),
					      scene->animation_clock.time,
					      draw_cached,
					      context,
					      .leaves_labels = scene->items->declutter.is_on };
	size_t count = items_search(scene->items, canvas->rect, context->items), standing = 0;

	if (count > 0 && parts & BAND_RING && scene_uses_mipmaps(scene))
		standing = items_search_standing(scene->items, scene->map, canvas->rect,
						 painter.time, context->standing);
	for (size_t i = 0; i < standing; i++)
		draw_shrunk(&context->standing[i], painter.projection, canvas);
	for (size_t i = 0; i < count; i++) {
		const struct item *item = context->items[i];

		if (parts & (item_is_late(scene->items, item) ? BAND_LATE : BAND_RING) &&
		    !(painter.leaves_labels && item->traits & ITEM_HAS_LABELS)) {
			round_under(context, canvas, item);
			item->kind->paint(&item->content, &painter);
		}
	}
	if (painter.leaves_labels &&
	    parts & (late_composite_is_on(scene->items) ? BAND_LATE : BAND_RING))
		paint_labels(context, count, &painter);
}
