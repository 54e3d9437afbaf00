#include "public.h"

#include <stdio.h>
#include <stdlib.h>

#include "map/formats/load.h"
#include "map/layers/kind.h"
#include "repeat.h"

/* The stage's tiles are the stamps of each shown layer in turn. */
struct public_map {
	struct stage stage;
	struct budget budget;
	struct map *map;
};

static uint32_t shown_stamps(const struct layer *layer)
{
	return layer_alpha(layer) > 0 ? layer->tile_count : 0;
}

struct visit {
	struct rect view;
	int first_tile; /* the layer's */
	stage_painter *paint;
	void *data;
};

static void paint_stamp(void *data, const struct tile_visit *found)
{
	const struct visit *visit = data;
	const struct placed_tile *placed = found->placed;
	struct rect box = rect_moved(placed->still.box, found->foot.x, found->foot.y);

	if (rect_overlaps(box, visit->view))
		visit->paint(visit->data, visit->first_tile + (int)placed->number - 1,
			     box.x0 - visit->view.x0, box.y0 - visit->view.y0);
}

static void paint_view(const struct stage *stage, struct rect view, stage_painter *paint,
		       void *data)
{
	const struct map *map = ((const struct public_map *)stage)->map;
	struct visit visit = { .view = view, .paint = paint, .data = data };

	for (size_t i = 0; i < map->layer_count; i++) {
		if (shown_stamps(map->layers[i]))
			map->layers[i]->kind->visit(map, map->layers[i], view, paint_stamp, &visit);
		visit.first_tile += (int)shown_stamps(map->layers[i]);
	}
}

static uint32_t unpremultiply(uint32_t pixel)
{
	uint32_t alpha = pixel >> 24, result = alpha << 24;

	for (int shift = 0; alpha && shift < 24; shift += 8)
		result |= ((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha << shift;
	return result;
}

/* It is trimmed of its transparent border, which spares the baselines work. */
static bool copy_sprite(struct picture *tile, const struct placed_sprite *picture,
			struct error *error)
{
	struct rect box = picture->box;

	if (rect_is_empty(box))
		return picture_alloc(tile, (struct size){ 1, 1 }, error);
	if (!picture_alloc(tile, rect_size(box), error))
		return false;
	for (int y = 0; y < tile->size.height; y++)
		placed_sprite_sample(picture, box.x0, box.y0 + y, tile->size.width,
				     tile->pixels + (size_t)y * tile->size.width);
	for (size_t i = 0; i < picture_area(tile); i++)
		tile->pixels[i] = unpremultiply(tile->pixels[i]);
	return true;
}

static bool make_tiles(struct stage *stage, struct map *map, struct error *error)
{
	size_t count = 0;

	for (size_t i = 0; i < map->layer_count; i++)
		count += shown_stamps(map->layers[i]);
	stage->tiles = pool_alloc(&map->pool, count, sizeof(*stage->tiles), error);
	if (!stage->tiles)
		return false;
	for (size_t i = 0; i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];

		for (uint32_t number = 1; number <= shown_stamps(layer); number++) {
			if (!copy_sprite(&stage->tiles[stage->tile_count++],
					 &layer->tiles[number]->still, error))
				return false;
		}
	}
	return true;
}

static bool load(struct public_map *scene, struct error *error)
{
	atomic_bool cancelled = false;

	map_destroy(scene->map);
	scene->map = map_load(&scene->budget, &(struct map_request){ .path = scene->stage.path },
			      &cancelled, error);
	return scene->map != NULL;
}

static bool enlarge(struct public_map *scene, const struct public_plan *plan, const char *folder,
		    const char *directory, struct error *error)
{
	char tileset[PATH_MAX];

	snprintf(tileset, sizeof(tileset), "%s/%s", folder, plan->tileset);
	snprintf(scene->stage.path, sizeof(scene->stage.path), "%s/%s.tmx", directory, plan->name);
	return repeat_save(scene->map, tileset, scene->stage.path, error) && load(scene, error);
}

static void destroy(struct stage *stage)
{
	struct public_map *scene = (struct public_map *)stage;

	for (int i = 0; i < stage->tile_count; i++)
		picture_free(&stage->tiles[i]);
	map_destroy(scene->map);
	free(scene);
}

struct stage *public_create(const struct public_plan *plan, const char *folder,
			    const char *directory, struct error *error)
{
	struct public_map *scene = calloc(1, sizeof(*scene));

	if (!scene)
		return no_memory(error);
	scene->stage = (struct stage){ .name = plan->name,
				       .has_gaps = plan->has_gaps,
				       .paint = paint_view,
				       .destroy = destroy };
	scene->budget.limit = budget_default_limit();
	snprintf(scene->stage.path, sizeof(scene->stage.path), "%s/%s", folder, plan->path);
	if (!load(scene, error) ||
	    (plan->tileset && !enlarge(scene, plan, folder, directory, error)) ||
	    !make_tiles(&scene->stage, scene->map, error)) {
		destroy(&scene->stage);
		return NULL;
	}

	struct rect bounds = rect_round(scene->map->bounds);

	scene->stage.center =
		(struct offset){ (bounds.x0 + bounds.x1) / 2, (bounds.y0 + bounds.y1) / 2 };
	return &scene->stage;
}
