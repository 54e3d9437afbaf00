#include "render/map/paint_pyramid.h"

#include "render/map/tile_cache.h"

struct pyramid_paint {
	const struct tile_cache *cache;
	const struct canvas *canvas;
	int level;
	int64_t side, left, top; /* of a tile; and the canvas's origin */
	uint32_t background;
	uint8_t alpha;
};

/* A pixel of the painted level, in a tile that is `shift` levels above it, or one below. */
static int64_t pixel_in(int64_t at, int shift, int64_t tile_start)
{
	return (shift >= 0 ? at >> shift : 2 * at) - tile_start;
}

/* Each pixel takes the nearest one. */
static void draw_stand_in(const struct pyramid_paint *paint, const struct cached_tile *tile,
			  struct rect cut)
{
	const struct image *image = tile->image;
	int shift = paint->level - tile->key.level;
	uint32_t row[PYRAMID_MAX_TILE + IMAGE_SLACK];

	for (struct rect rows = cut; rows.y0 < cut.y1; rows.y0 = rows.y1) {
		int64_t y = pixel_in(paint->top + rows.y0, shift, tile->key.y * paint->side);

		rows.y1 = rows.y0 + 1;
		while (rows.y1 < cut.y1 &&
		       pixel_in(paint->top + rows.y1, shift, tile->key.y * paint->side) == y)
			rows.y1++;
		if (y < 0 || y >= image->size.height)
			continue;

		const uint32_t *from = &image->pixels[y * image->size.width];

		for (int32_t i = 0; i < rect_width(cut); i++) {
			int64_t x = pixel_in(paint->left + cut.x0 + i, shift,
					     tile->key.x * paint->side);

			row[i] = x >= 0 && x < image->size.width ? from[x] : 0;
		}
		canvas_draw_canvas(paint->canvas, &(struct canvas){ .rect = rows, .pixels = row },
				   (struct offset){ 0, 0 }, paint->alpha);
	}
}

/*
 * Until a tile comes, the finer ones that the view has just zoomed out of are better than a
 * coarser.
 */
static void draw_children(const struct pyramid_paint *paint, struct tile_key key, struct rect cut)
{
	for (int i = 0; i < 4 && key.level < paint->cache->pyramid->max_level; i++) {
		struct tile_key child = { key.level + 1, 2 * key.x + i % 2, 2 * key.y + i / 2 };
		const struct cached_tile *tile =
			key.level >= 0 || i == 0 ? tile_cache_find(paint->cache, child) : NULL;

		if (tile && tile->image)
			draw_stand_in(paint, tile, cut);
	}
}

static void paint_tile(const struct pyramid_paint *paint, struct tile_key key)
{
	const struct canvas *canvas = paint->canvas;
	struct offset corner = { (int32_t)(key.x * paint->side - paint->left),
				 (int32_t)(key.y * paint->side - paint->top) };
	struct size square = { (int32_t)paint->side, (int32_t)paint->side };
	struct rect cut = rect_intersection(rect_at(corner.x, corner.y, square), canvas->rect);
	const struct cached_tile *tile = tile_cache_find_image(paint->cache, key);

	if (!tile || tile->key.level != key.level) {
		canvas_fill(canvas, cut, paint->background);
		if (tile)
			draw_stand_in(paint, tile, cut);
		if (!tile_cache_find(paint->cache, key))
			draw_children(paint, key, cut);
		return;
	}

	struct canvas picture = { rect_at(corner.x, corner.y, tile->image->size),
				  tile->image->pixels, .stride = (size_t)tile->image->size.width };

	if (!tile->is_opaque || paint->alpha < 255 || !rect_contains(picture.rect, cut))
		canvas_fill(canvas, cut, paint->background);
	canvas_draw_canvas(canvas, &picture, (struct offset){ 0, 0 }, paint->alpha);
}

void paint_pyramid(const struct paint_context *context, const struct canvas *canvas, int level,
		   struct vertex origin)
{
	const struct scene *scene = context->scene;
	const struct pyramid *pyramid = scene->map->pyramid;
	const struct pyramid_paint paint = { context->tiles,
					     canvas,
					     level,
					     pyramid->tile_side,
					     (int64_t)origin.x,
					     (int64_t)origin.y,
					     scene_background(scene),
					     layer_alpha(scene->map->layers[0]) };
	struct box box =
		unproject_box((struct projection){ 1 / pyramid_pixel(pyramid, level), origin },
			      box_of_rect(canvas->rect));
	struct rect tiles = pyramid_tiles_in(pyramid, level, box);

	if (box.low.x < 0 || box.low.y < 0 || box.high.x > pyramid->size.x ||
	    box.high.y > pyramid->size.y)
		canvas_fill(canvas, canvas->rect, paint.background);
	for (int32_t y = tiles.y0; y < tiles.y1; y++) {
		for (int32_t x = tiles.x0; x < tiles.x1; x++)
			paint_tile(&paint, (struct tile_key){ level, x, y });
	}
}
