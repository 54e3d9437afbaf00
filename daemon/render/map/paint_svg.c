#include "render/map/paint_svg.h"

#include <string.h>

#include "render/map/tile_cache.h"

struct svg_paint {
	const struct tile_cache *cache;
	const struct canvas *canvas;
	double zoom;
	uint32_t background;
	uint8_t alpha;
};

static struct offset corner_of(const struct pyramid *plan, struct tile_key key)
{
	return (struct offset){ key.x * plan->tile_side, key.y * plan->tile_side };
}

/* An image of another zoom, from that corner of its world on. Each pixel takes the nearest one. */
static void draw_stand_in(const struct svg_paint *paint, const struct image *image, double zoom,
			  struct offset corner, struct rect cut)
{
	double step = zoom / paint->zoom;
	struct box own = box_of_rect(rect_at(corner.x, corner.y, image->size));
	int32_t above = -1;

	cut = rect_intersection(cut, rect_round(box_scaled(own, 1 / step)));
	for (int32_t y = cut.y0; y < cut.y1 && cut.x0 < cut.x1; y++) {
		int32_t row =
			(int32_t)clamp((y + 0.5) * step - corner.y, 0, image->size.height - 1);
		const uint32_t *from = &image->pixels[(size_t)row * image->size.width];
		uint32_t *to = canvas_at(paint->canvas, cut.x0, y);

		if (row == above) {
			memcpy(to, to - paint->canvas->stride,
			       (size_t)rect_width(cut) * sizeof(*to));
			continue;
		}
		for (int32_t x = cut.x0; x < cut.x1; x++) {
			uint32_t pixel = from[(int32_t)clamp((x + 0.5) * step - corner.x, 0,
							     image->size.width - 1)];

			*to++ = pixel == 0 ? paint->background
					   : pixel_over(pixel_scale(pixel, paint->alpha),
							paint->background);
		}
		above = row;
	}
}

/* The overview, and over it the tiles of the last other zoom, if that shows more. */
static void draw_stand_ins(const struct svg_paint *paint, int level, struct rect cut)
{
	const struct pyramid *plan = paint->cache->pyramid;
	const struct cached_tile *tile;
	int other = level;

	TAILQ_FOREACH(tile, &paint->cache->by_use, link) {
		if (tile->image && tile->key.level != level)
			other = tile->key.level;
	}
	draw_stand_in(paint, plan->overview, plan->overview_zoom, (struct offset){ 0, 0 }, cut);
	if (other == level || plan_zoom(other) < MIN(plan->overview_zoom, paint->zoom))
		return;
	TAILQ_FOREACH(tile, &paint->cache->by_use, link) {
		if (tile->image && tile->key.level == other)
			draw_stand_in(paint, tile->image, plan_zoom(other),
				      corner_of(plan, tile->key), cut);
	}
}

static void paint_tile(const struct svg_paint *paint, struct tile_key key, struct rect within)
{
	const struct pyramid *plan = paint->cache->pyramid;
	const struct cached_tile *tile = tile_cache_find(paint->cache, key);
	struct offset corner = corner_of(plan, key);

	if (!tile || !tile->image) {
		struct size square = { plan->tile_side, plan->tile_side };

		draw_stand_ins(paint, key.level,
			       rect_intersection(rect_at(corner.x, corner.y, square), within));
		return;
	}

	struct canvas picture = { rect_at(corner.x, corner.y, tile->image->size),
				  tile->image->pixels, .stride = (size_t)tile->image->size.width };
	struct rect cut = rect_intersection(picture.rect, within);

	if (!rect_is_empty(cut))
		canvas_draw_canvas(paint->canvas,
				   &(struct canvas){ cut, canvas_at(&picture, cut.x0, cut.y0),
						     .stride = picture.stride },
				   (struct offset){ 0, 0 }, paint->alpha);
}

void paint_svg(const struct paint_context *context, const struct canvas *canvas)
{
	const struct scene *scene = context->scene;
	const struct pyramid *plan = scene->map->plan;
	int level = pyramid_level_for(plan, scene->camera.pose.zoom);
	const struct svg_paint paint = { context->tiles, canvas, plan_zoom(level),
					 scene_background(scene),
					 layer_alpha(scene->map->layers[0]) };
	struct rect within = rect_intersection(
		canvas->rect,
		rect_round((struct box){ .high = vertex_scaled(plan->size, paint.zoom) }));
	int32_t side = plan->tile_side;

	canvas_fill(canvas, canvas->rect, paint.background);
	if (rect_is_empty(within) || paint.alpha == 0)
		return;
	for (int32_t y = within.y0 / side; y * side < within.y1; y++) {
		for (int32_t x = within.x0 / side; x * side < within.x1; x++)
			paint_tile(&paint, (struct tile_key){ level, x, y }, within);
	}
}
