#include "render/paint.h"

static void paint_tiles(const struct map *map, const struct layer *layer, uint8_t alpha,
			const struct canvas *canvas)
{
	/* The feet from which some stamp of the layer reaches into the canvas. */
	struct rect area = canvas->rect, reach = layer->reach;
	struct rect feet = { area.x0 - reach.x1 + 1, area.y0 - reach.y1 + 1, area.x1 - reach.x0,
			     area.y1 - reach.y0 };
	struct grid_walk walk = grid_walk_start(&map->grid, rect_intersection(feet, layer->feet));
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	struct grid_line line;

	while (grid_walk_next(&walk, &line)) {
		for (; line.count > 0; line.count--) {
			uint32_t number = cells_get(&cursor, line.cell);
			const struct stamp *stamp = number ? layer->stamps[number] : NULL;

			if (stamp)
				canvas_draw_sprite(canvas, stamp->sprite,
						   line.foot.x + stamp->box.x0,
						   line.foot.y + stamp->box.y0, alpha);
			line.cell.col += line.cell_step.col;
			line.cell.row += line.cell_step.row;
			line.foot.x += line.foot_step;
		}
	}
}

void paint_scene(const struct scene *scene, const struct canvas *canvas)
{
	const struct map *map = scene->map;

	canvas_fill(canvas, canvas->rect, scene_background(scene));
	for (size_t i = 0; map && i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];
		struct layer_look look = layer_look(layer);
		struct canvas shifted = *canvas;

		shifted.rect = rect_moved(canvas->rect, -look.offset.x, -look.offset.y);
		if (look.alpha > 0 && layer->kind == LAYER_TILE)
			paint_tiles(map, layer, look.alpha, &shifted);
	}
}
