#include "render/map/paint_layers.h"

#include "map/occlusion.h"
#include "scene/items/query.h"

static struct layer_paint start(struct paint_context *context, const struct canvas *canvas,
				int level)
{
	const struct scene *scene = context->scene;

	return (struct layer_paint){ .map = scene->map,
				     .canvas = canvas,
				     .level = level,
				     .time = scene->animation_clock.time,
				     .standing = context->standing,
				     .standing_end = context->standing,
				     .scratch = &context->unreduced };
}

/* Paints the background unless a layer hides all of it. Returns the lowest layer that can show. */
static size_t paint_background(const struct scene *scene, const struct canvas *canvas, int level)
{
	const struct map *map = scene->map;

	for (size_t i = map && level == 0 ? map->layer_count : 0; i-- > 0;) {
		if (layer_can_cover(map->layers[i]) &&
		    layer_covers(map, map->layers[i], canvas->rect))
			return i;
	}
	canvas_fill(canvas, canvas->rect, scene_background(scene));
	return 0;
}

enum paint_status paint_layers(struct paint_context *context, const struct canvas *canvas,
			       int level)
{
	const struct scene *scene = context->scene;
	const struct map *map = scene->map;
	struct layer_paint paint = start(context, canvas, level);
	const struct standing_sprite *end = context->standing;
	enum paint_status status = PAINT_DONE;

	/* Mipmaps have no markers, or each step of one would invalidate them. */
	if (scene->items->standing_count > 0 && !scene_uses_mipmaps(scene))
		end += items_search_standing(
			scene->items, map,
			map_to_world(canvas->rect, camera_projection(&scene->camera)), paint.time,
			context->standing);
	for (size_t i = paint_background(scene, canvas, level); map && i < map->layer_count; i++) {
		paint.layer = map->layers[i];
		while (paint.standing < end && paint.standing->layer->index < i)
			paint.standing++;
		paint.standing_end = paint.standing;
		while (paint.standing_end < end && paint.standing_end->layer == paint.layer)
			paint.standing_end++;
		if (layer_alpha(paint.layer) > 0 &&
		    paint.layer->kind->paint(&paint) == PAINT_PENDING)
			status = PAINT_PENDING;
	}
	return status;
}

static enum layer_content content_of(const struct map *map, const struct layer *layer,
				     struct rect area)
{
	return layer_alpha(layer) > 0 ? layer->kind->content(map, layer, area) : CONTENT_NONE;
}

bool paint_layers_if_bare(struct paint_context *context, const struct canvas *canvas, int level,
			  struct rect area)
{
	struct layer_paint paint = start(context, canvas, level);
	const struct map *map = paint.map;

	for (size_t i = 0; i < map->layer_count; i++) {
		if (content_of(map, map->layers[i], area) == CONTENT_DETAIL)
			return false;
	}
	paint_background(context->scene, canvas, level);
	for (size_t i = 0; i < map->layer_count; i++) {
		paint.layer = map->layers[i];
		if (content_of(map, paint.layer, area) == CONTENT_PATTERN)
			paint.layer->kind->paint(&paint);
	}
	return true;
}
