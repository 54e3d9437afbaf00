/* A layer of one image, which may repeat. It may also lack its image, as a group always does. */
#include "map/layers/paint.h"

/* Each copy of an image costs as much to start as hundreds of pixels do to paint. */
#define MIN_REPEATED_SIDE 128

static int32_t repeated_side(int32_t side, bool repeats)
{
	return repeats ? side * (int32_t)ceil_div(MIN_REPEATED_SIDE, side) : side;
}

/* Puts copies of a small image side by side, so that it is as quick to paint as a large one. */
static const struct image *enlarge(const struct layer *layer, struct pool *pool,
				   const struct image *image, struct error *error)
{
	struct size small = image->size;
	struct size size = { repeated_side(small.width, layer->repeats_x),
			     repeated_side(small.height, layer->repeats_y) };

	if (size.width == small.width && size.height == small.height)
		return image;

	struct image *large = image_create(pool, size, error);

	for (int32_t y = 0; large && y < size.height; y++) {
		const uint32_t *row = &image->pixels[(size_t)(y % small.height) * small.width];

		for (int32_t x = 0; x < size.width; x++)
			large->pixels[(size_t)y * size.width + x] = row[x % small.width];
	}
	return large;
}

bool layer_set_image(struct layer *layer, struct pool *pool, const struct image *image,
		     struct error *error)
{
	image = enlarge(layer, pool, image, error);
	return image && placed_tile_init_image(&layer->picture, pool, image, 0, layer_tint(layer),
					       (struct offset){ 0, 0 }, error);
}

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

/* The renderer paints these two from its cache of tiles. The layer only shows, hides or fades. */
const struct layer_kind pyramid_layer = { "pyramid",	image_visit,   image_paint,
					  image_bounds, image_content, image_depth };
const struct layer_kind svg_layer = { "svg",	    image_visit,   image_paint,
				      image_bounds, image_content, image_depth };
