#include "render/map/paint_layers.h"

#include "map/layer_iter.h"
#include "map/occlusion.h"

/* How many of the layers above a tile are asked whether they hide it. */
#define MAX_COVERS 4

struct brush {
	const struct canvas *canvas;
	uint64_t time;
	uint8_t alpha;
	struct item **markers, **markers_end; /* those in this layer that are still to be painted */
	bool upward;			      /* its lines come from the bottom of the map */
	int cover_count;
	struct cover {
		const struct layer *layer;
		struct cells_cursor cursor;
	} covers[MAX_COVERS];
};

static bool can_cover(const struct layer *layer)
{
	return layer->has_covers && layer_alpha(layer) == 255;
}

/* The layers above this one that are solid, and whose cells lie exactly on its own. */
static void find_covers(struct brush *brush, const struct map *map, size_t index)
{
	struct offset shift = layer_whole_shift(map->layers[index]);

	for (size_t i = index + 1; i < MIN(map->layer_count, index + 16); i++) {
		const struct layer *layer = map->layers[i];

		if (brush->cover_count == MAX_COVERS || !can_cover(layer))
			continue;

		struct offset other = layer_whole_shift(layer);

		if (other.x == shift.x && other.y == shift.y)
			brush->covers[brush->cover_count++] =
				(struct cover){ layer, cells_cursor(&layer->cells) };
	}
}

static bool is_hidden(struct brush *brush, struct cell cell)
{
	for (struct cover *cover = brush->covers; cover < brush->covers + brush->cover_count;
	     cover++) {
		uint32_t number = cells_get(&cover->cursor, cell);

		if (number && cover->layer->tiles[number]->covers_cell)
			return true;
	}
	return false;
}

static void paint_marker(const struct brush *brush, const struct item *item)
{
	canvas_draw_sprite(brush->canvas, marker_sprite(&item->marker, brush->time),
			   marker_foot(&item->marker), brush->alpha);
}

/* Those that come before a stamp of this depth. */
static void paint_markers_before(struct brush *brush, int64_t depth)
{
	if (brush->upward) {
		while (brush->markers < brush->markers_end &&
		       brush->markers_end[-1]->marker.depth > depth)
			paint_marker(brush, *--brush->markers_end);
	} else {
		while (brush->markers < brush->markers_end &&
		       brush->markers[0]->marker.depth < depth)
			paint_marker(brush, *brush->markers++);
	}
}

static void paint_stamp(void *data, const struct tile_visit *found)
{
	const struct placed_tile *placed = found->placed;
	struct brush *brush = data;

	if (brush->markers != brush->markers_end)
		paint_markers_before(brush, found->depth);
	if (placed->keeps_to_cell && is_hidden(brush, found->cell))
		return;
	canvas_draw_sprite(brush->canvas, placed_tile_sprite(placed, brush->time), found->foot,
			   (uint8_t)pixel_scale(brush->alpha, placed->alpha));
}

/* Paints the background unless a layer hides all of it. Returns the lowest layer that can show. */
static size_t paint_floor(const struct scene *scene, const struct canvas *canvas)
{
	const struct map *map = scene->map;

	for (size_t i = map ? map->layer_count : 0; i-- > 0;) {
		if (can_cover(map->layers[i]) && layer_covers(map, map->layers[i], canvas->rect))
			return i;
	}
	canvas_fill(canvas, canvas->rect, scene_background(scene));
	return 0;
}

static size_t find_markers(const struct scene *scene, struct rect rect)
{
	if (scene->items->standing_count == 0 || scene_uses_mipmaps(scene))
		return 0;
	return items_search_standing(scene->items, scene->map,
				     map_to_world(rect, scene->camera.pose.zoom));
}

void paint_scene(const struct scene *scene, const struct canvas *canvas)
{
	const struct map *map = scene->map;
	struct item **markers = scene->items->found;
	size_t count = find_markers(scene, canvas->rect), next = 0;

	for (size_t i = paint_floor(scene, canvas); map && i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];
		struct brush brush = { canvas, scene->animation_clock.time, layer_alpha(layer),
				       .cover_count = 0 };

		if (brush.alpha == 0)
			continue;
		for (; next < count && markers[next]->marker.rank <= i; next++) {
			if (markers[next]->marker.rank < i)
				continue;
			brush.markers = brush.markers ? brush.markers : &markers[next];
			brush.markers_end = &markers[next + 1];
		}
		brush.upward = layer->kind == LAYER_TILE && map->grid.upward &&
			       map->grid.layout == LAYOUT_ORTHOGONAL;
		find_covers(&brush, map, i);
		layer_visit(map, layer, canvas->rect, paint_stamp, &brush);
		paint_markers_before(&brush, brush.upward ? INT64_MIN : INT64_MAX);
	}
}
