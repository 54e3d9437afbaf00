/* A layer of one image, which may repeat. It may also lack its image, as a group always does. */
#include "map/layers/paint.h"

static void image_visit(const struct map *map, const struct layer *layer, struct rect rect,
			tile_visitor *visit, void *data)
{
	if (!layer->picture.still.sprite)
		return;

	struct size size = layer->picture.still.sprite->size;
	struct offset first = layer_whole_shift(layer);
	struct rect feet = rect_at(first.x, first.y, (struct size){ 1, 1 });

	if (layer->repeats_x) {
		feet.x0 = rect.x0 - floor_mod(rect.x0 - first.x, size.width);
		feet.x1 = rect.x1;
	}
	if (layer->repeats_y) {
		feet.y0 = rect.y0 - floor_mod(rect.y0 - first.y, size.height);
		feet.y1 = rect.y1;
	}
	for (int32_t y = feet.y0; y < feet.y1; y += size.height) {
		for (int32_t x = feet.x0; x < feet.x1; x += size.width)
			visit_if_within(
				rect,
				&(struct tile_visit){ .placed = &layer->picture, .foot = { x, y } },
				visit, data);
	}
}

static void approximate(struct approximation *to, struct rect rect)
{
	const struct layer *layer = to->paint->layer;
	const struct sprite *image = layer->picture.still.sprite;

	if (image)
		approximation_add(to, &layer->picture, layer_whole_shift(layer),
				  (struct size){ layer->repeats_x ? image->size.width : 0,
						 layer->repeats_y ? image->size.height : 0 });
}

static enum paint_status image_paint(const struct layer_paint *paint)
{
	return paint_placed_tiles(paint, approximate);
}

static struct rect image_bounds(const struct layer *layer)
{
	struct offset shift = layer_whole_shift(layer);

	return rect_moved(layer->picture.reach, shift.x, shift.y);
}

static enum layer_content image_content(const struct map *map, const struct layer *layer,
					struct rect rect)
{
	if (rect_overlaps(image_bounds(layer), rect))
		return CONTENT_DETAIL;
	return layer->repeats_x || layer->repeats_y ? CONTENT_PATTERN : CONTENT_NONE;
}

static int32_t image_depth(const struct map *map, const struct standing_sprite *sprite,
			   struct vertex at)
{
	return INT32_MAX;
}

LAYER_KIND(image);

const struct layer_kind group_layer = { "group",      image_visit,   image_paint,
					image_bounds, image_content, image_depth };
