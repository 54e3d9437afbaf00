#include "map/layer_iter.h"

struct search {
	struct rect rect;
	visitor *visit;
	void *data;
};

static void offer(const struct search *search, const struct tile_visit *found)
{
	struct rect reach = rect_moved(found->placed->reach, found->foot.x, found->foot.y);

	if (rect_overlaps(reach, search->rect))
		search->visit(search->data, found);
}

static void visit_tiles(const struct map *map, const struct layer *layer,
			const struct search *search)
{
	struct offset shift = layer_whole_shift(layer);
	struct rect area = rect_moved(search->rect, -shift.x, -shift.y);
	struct rect feet = feet_reaching(area, layer->reach);
	struct grid_walk walk = grid_walk_start(&map->grid, rect_intersection(feet, layer->feet));
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	struct grid_line line;

	while (grid_walk_next(&walk, &line)) {
		for (; line.count > 0; grid_line_step(&line)) {
			uint32_t number = cells_get(&cursor, line.cell);
			struct offset foot = { line.foot.x + shift.x, line.foot.y + shift.y };

			if (number)
				offer(search, &(struct tile_visit){ layer->tiles[number], foot,
								    line.cell, foot.y });
		}
	}
}

static void visit_objects(const struct layer *layer, const struct search *search)
{
	size_t count = object_index_search(&layer->objects, search->rect);

	for (size_t i = 0; i < count; i++) {
		const struct object *object = layer->objects.found[i];

		if (object->placed)
			offer(search, &(struct tile_visit){ .placed = object->placed,
							    .foot = object->foot,
							    .depth = (int32_t)object->order });
	}
}

static void visit_image(const struct layer *layer, const struct search *search)
{
	struct size size = layer->picture.still.sprite->size;
	struct offset first = layer_whole_shift(layer);
	struct rect rect = search->rect, feet = rect_at(first.x, first.y, (struct size){ 1, 1 });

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
			offer(search,
			      &(struct tile_visit){ .placed = &layer->picture, .foot = { x, y } });
	}
}

void layer_visit(const struct map *map, const struct layer *layer, struct rect rect, visitor *visit,
		 void *data)
{
	const struct search search = { rect, visit, data };

	if (layer->tile_count > 0)
		visit_tiles(map, layer, &search);
	else if (layer->objects.count > 0)
		visit_objects(layer, &search);
	else if (layer->picture.still.sprite)
		visit_image(layer, &search);
}

struct probe {
	struct offset pixel;
	uint64_t time;
	const struct layer *layer; /* the one being visited */
	struct hit {
		const struct layer *layer;
		struct cell cell;
	} solid, faint;
};

static void probe_tile(void *data, const struct tile_visit *found)
{
	struct probe *probe = data;
	const struct placed_sprite *picture = placed_tile_sprite(found->placed, probe->time);
	int32_t x = probe->pixel.x - found->foot.x, y = probe->pixel.y - found->foot.y;
	struct hit hit = { probe->layer, found->cell };
	uint32_t pixel = 0;

	if (rect_holds(picture->box, x, y))
		placed_sprite_sample(picture, x, y, 1, &pixel);
	/* Tiles can be seen through a faded object or image, and it is tiles that are asked for. */
	if (probe->layer->kind != LAYER_TILE)
		pixel = pixel_scale(pixel_scale(pixel, found->placed->alpha),
				    layer_alpha(probe->layer));
	if (pixel >> 24 >= 128)
		probe->solid = hit;
	else if (pixel >> 24 > 0 && hit.layer->kind == LAYER_TILE &&
		 (!probe->faint.layer || probe->faint.layer == hit.layer))
		probe->faint = hit;
}

const struct layer *map_top_tile(const struct map *map, struct offset pixel, uint64_t time,
				 struct cell *cell)
{
	struct rect rect = rect_at(pixel.x, pixel.y, (struct size){ 1, 1 });
	struct probe probe = { .pixel = pixel, .time = time };

	for (size_t i = map->layer_count; i-- > 0 && !probe.solid.layer;) {
		probe.layer = map->layers[i];
		if (layer_alpha(probe.layer) > 0)
			layer_visit(map, probe.layer, rect, probe_tile, &probe);
	}

	bool is_tile = probe.solid.layer && probe.solid.layer->kind == LAYER_TILE;
	struct hit top = is_tile ? probe.solid : probe.faint;

	*cell = top.cell;
	return top.layer;
}
