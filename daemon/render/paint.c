#include "render/paint.h"

#include "map/visit.h"

struct brush {
	const struct canvas *canvas;
	uint64_t time;
	uint8_t alpha;
};

static void paint_stamp(void *data, const struct sighting *sighting)
{
	const struct brush *brush = data;

	canvas_draw_figure(brush->canvas, stamp_figure(sighting->stamp, brush->time),
			   sighting->foot,
			   (uint8_t)pixel_scale(brush->alpha, sighting->stamp->alpha));
}

void paint_scene(const struct scene *scene, const struct canvas *canvas)
{
	const struct map *map = scene->map;

	canvas_fill(canvas, canvas->rect, scene_background(scene));
	for (size_t i = 0; map && i < map->layer_count; i++) {
		struct brush brush = { canvas, scene->tile_clock.time,
				       layer_alpha(map->layers[i]) };

		if (brush.alpha > 0)
			layer_visit(map, map->layers[i], canvas->rect, paint_stamp, &brush);
	}
}
