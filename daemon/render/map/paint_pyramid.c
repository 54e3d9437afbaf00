#include "render/map/paint_pyramid.h"

#include <string.h>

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

/* The inverse: the first painted pixel that shows this pixel of a tile's level, or a later one. */
static int64_t pixel_showing(int64_t at, int shift)
{
	return shift >= 0 ? at << shift : (at + 1) / 2;
}

/* What the tile's image lies over. */
static struct rect part_under(const struct pyramid_paint *paint, const struct cached_tile *tile,
			      struct rect cut)
{
	int shift = paint->level - tile->key.level;
	int64_t x = tile->key.x * paint->side, y = tile->key.y * paint->side;
	int64_t x0 = pixel_showing(x, shift) - paint->left,
		y0 = pixel_showing(y, shift) - paint->top;
	int64_t x1 = pixel_showing(x + tile->image->size.width, shift) - paint->left;
	int64_t y1 = pixel_showing(y + tile->image->size.height, shift) - paint->top;

	if (x0 >= cut.x1 || y0 >= cut.y1 || x1 <= cut.x0 || y1 <= cut.y0)
		return (struct rect){ 0 };
	return (struct rect){ (int32_t)MAX(x0, cut.x0), (int32_t)MAX(y0, cut.y0),
			      (int32_t)MIN(x1, cut.x1), (int32_t)MIN(y1, cut.y1) };
}

static bool is_solid(const struct pyramid_paint *paint, const struct cached_tile *tile)
{
	return tile->is_opaque && paint->alpha == 255;
}

/* The number of pixels under it that need not be painted. */
static uint64_t area_hidden(const struct pyramid_paint *paint, const struct cached_tile *tile,
			    struct rect cut)
{
	return tile && is_solid(paint, tile) ? rect_area(part_under(paint, tile, cut)) : 0;
}

/* The picture lies inside the canvas. */
static void draw_picture(const struct pyramid_paint *paint, const struct cached_tile *tile,
			 const struct canvas *picture)
{
	struct rect rect = picture->rect;

	if (!is_solid(paint, tile)) {
		canvas_draw_canvas(paint->canvas, picture, (struct offset){ 0, 0 }, paint->alpha);
		return;
	}
	for (int32_t y = rect.y0; y < rect.y1; y++)
		memcpy(canvas_at(paint->canvas, rect.x0, y), canvas_at(picture, rect.x0, y),
		       (size_t)rect_width(rect) * sizeof(uint32_t));
}

/* Each pixel takes the nearest one. */
static void draw_stand_in(const struct pyramid_paint *paint, const struct cached_tile *tile,
			  struct rect cut)
{
	int shift = paint->level - tile->key.level;
	uint32_t row[PYRAMID_MAX_TILE + IMAGE_SLACK];

	cut = part_under(paint, tile, cut);
	for (struct rect rows = cut; rows.y0 < cut.y1; rows.y0 = rows.y1) {
		int64_t top = tile->key.y * paint->side, left = tile->key.x * paint->side;
		int64_t y = pixel_in(paint->top + rows.y0, shift, top), x = paint->left + cut.x0;
		const uint32_t *from = &tile->image->pixels[y * tile->image->size.width];

		rows.y1 = (int32_t)MIN(pixel_showing(top + y + 1, shift) - paint->top, cut.y1);
		for (int32_t i = 0; i < rect_width(cut); i++)
			row[i] = from[pixel_in(x + i, shift, left)];
		draw_picture(paint, tile, &(struct canvas){ .rect = rows, .pixels = row });
	}
}

static void draw_tile(const struct pyramid_paint *paint, const struct cached_tile *tile,
		      struct offset corner, struct rect cut)
{
	struct canvas picture = { rect_at(corner.x, corner.y, tile->image->size),
				  tile->image->pixels, .stride = (size_t)tile->image->size.width };

	cut = part_under(paint, tile, cut);
	if (!rect_is_empty(cut))
		draw_picture(paint, tile,
			     &(struct canvas){ cut, canvas_at(&picture, cut.x0, cut.y0),
					       .stride = picture.stride });
}

/*
 * Until a tile comes, the finer ones that the view has just zoomed out of are better than a
 * coarser. Returns how many there are.
 */
static int find_children(const struct pyramid_paint *paint, struct tile_key key,
			 const struct cached_tile *children[4])
{
	int count = 0;

	if (key.level >= paint->cache->pyramid->max_level || tile_cache_find(paint->cache, key))
		return 0;
	for (int i = 0; i < (key.level >= 0 ? 4 : 1); i++) {
		struct tile_key child = { key.level + 1, 2 * key.x + i % 2, 2 * key.y + i / 2 };
		const struct cached_tile *tile = tile_cache_find(paint->cache, child);

		if (tile && tile->image)
			children[count++] = tile;
	}
	return count;
}

static void paint_tile(const struct pyramid_paint *paint, struct tile_key key)
{
	struct offset corner = { (int32_t)(key.x * paint->side - paint->left),
				 (int32_t)(key.y * paint->side - paint->top) };
	struct size square = { (int32_t)paint->side, (int32_t)paint->side };
	struct rect cut =
		rect_intersection(rect_at(corner.x, corner.y, square), paint->canvas->rect);
	const struct cached_tile *tile = tile_cache_find_image(paint->cache, key), *children[4];
	int count = find_children(paint, key, children);
	uint64_t hidden = 0;

	for (int i = 0; i < count; i++)
		hidden += area_hidden(paint, children[i], cut);
	if (hidden < rect_area(cut)) {
		if (area_hidden(paint, tile, cut) < rect_area(cut))
			canvas_fill(paint->canvas, cut, paint->background);
		if (tile && tile->key.level == key.level)
			draw_tile(paint, tile, corner, cut);
		else if (tile)
			draw_stand_in(paint, tile, cut);
	}
	for (int i = 0; i < count; i++)
		draw_stand_in(paint, children[i], cut);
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
