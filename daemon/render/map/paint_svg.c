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

/* A picture at that zoom, from that corner of its world on. Each pixel takes the nearest one. */
static void draw_runs(const struct svg_paint *paint, const struct run_image *image, double zoom,
		      struct offset corner, struct rect cut)
{
	double scale = paint->zoom / zoom;
	struct box own = box_of_rect(rect_at(corner.x, corner.y, image->size));
	const struct pixel_run *above = NULL;
	int32_t left = (int32_t)clamp(cut.x0 / scale - corner.x, 0, image->size.width - 1);

	cut = rect_intersection(cut, rect_round(box_scaled(own, scale)));
	for (int32_t y = cut.y0; y < cut.y1 && cut.x0 < cut.x1; y++) {
		const struct pixel_run *run = image->rows[(int32_t)clamp(
			(y + 0.5) / scale - corner.y, 0, image->size.height - 1)];
		uint32_t *to = canvas_at(paint->canvas, cut.x0, y);

		if (run == above) {
			memcpy(to, to - paint->canvas->stride,
			       (size_t)rect_width(cut) * sizeof(*to));
			continue;
		}
		for (above = run; run->end <= left;)
			run++;
		for (int32_t x = cut.x0; x < cut.x1; run++) {
			double edge = (corner.x + run->end) * scale + 0.5;
			int32_t end = run->end == image->size.width || edge > cut.x1
					      ? cut.x1
					      : (int32_t)edge;
			uint32_t color = pixel_over(pixel_scale(run->pixel, paint->alpha),
						    paint->background);

			for (; x < end; x++)
				*to++ = color;
		}
	}
}

/* The overview, and over it the tiles of the last other zoom, if that shows more. */
static void draw_stand_ins(const struct svg_paint *paint, int level, struct rect cut)
{
	const struct pyramid *plan = paint->cache->pyramid;
	const struct cached_tile *tile;
	int other = level;

	TAILQ_FOREACH(tile, &paint->cache->by_use, link) {
		if (tile->runs && tile->key.level != level)
			other = tile->key.level;
	}
	draw_runs(paint, plan->overview, plan->overview_zoom, (struct offset){ 0, 0 }, cut);
	if (other == level || plan_zoom(other) < MIN(plan->overview_zoom, paint->zoom))
		return;
	TAILQ_FOREACH(tile, &paint->cache->by_use, link) {
		if (tile->runs && tile->key.level == other)
			draw_runs(paint, tile->runs, plan_zoom(other), corner_of(plan, tile->key),
				  cut);
	}
}

static void paint_tile(const struct svg_paint *paint, struct tile_key key, struct rect within)
{
	const struct pyramid *plan = paint->cache->pyramid;
	const struct cached_tile *tile = tile_cache_find(paint->cache, key);
	struct offset corner = corner_of(plan, key);
	struct rect cut = rect_intersection(
		rect_at(corner.x, corner.y, (struct size){ plan->tile_side, plan->tile_side }),
		within);

	if (tile && tile->runs)
		draw_runs(paint, tile->runs, paint->zoom, corner, cut);
	else
		draw_stand_ins(paint, key.level, cut);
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
