/* The last steps of building a map: what can only be worked out once all of it is there. */
#include <math.h>
#include <string.h>

#include "map/blocked_cells.h"
#include "map/layers/kind.h"
#include "map/occlusion.h"
#include "map/properties.h"

/* An infinite map ends where Tiled's picture of it does: at whole blocks of cells. */
#define BLOCK_SIDE 16
/* In pixels: about 128 screens. */
#define LARGE_AREA ((uint64_t)1 << 28)
/* About 8 screens, which are quickly painted and then reduced. */
#define COMPOSED_AREA ((uint64_t)1 << 24)

static void keep_to_cell(struct object *object, const struct grid *from, const struct grid *to)
{
	struct cell cell = cell_under(from, object_center(object));
	struct map_point before = grid_cell_center(from, cell), after = grid_cell_center(to, cell);
	double limit = 2.0 * GRID_MAX_EXTENT;
	double dx = fmin(fmax(map_point_x(after) - map_point_x(before), -limit), limit);
	double dy = fmin(fmax(map_point_y(after) - map_point_y(before), -limit), limit);

	object_move(object, (struct offset){ (int32_t)dx, (int32_t)dy });
}

bool map_change_layout(struct map *map, enum layout layout, struct error *error)
{
	struct grid drawn = map->grid;

	if (layout == drawn.layout)
		return true;
	map->grid.layout = layout;
	for (size_t i = 0; i < map->layer_count; i++) {
		const struct object_index *objects = &map->layers[i]->objects;

		for (size_t j = 0; j < objects->count; j++)
			keep_to_cell(objects->all[j], &drawn, &map->grid);
	}
	return grid_check(&map->grid, error);
}

static bool measure(const struct map *map, struct rect cells, struct rect *bounds,
		    struct error *error)
{
	const struct grid *grid = &map->grid;

	return grid_bounds(grid, cells, bounds) ||
	       fail(error, ERROR_LIMIT, "%dx%d cells of %dx%d reach past the limit of %d pixels",
		    rect_width(cells), rect_height(cells), grid->tile.width, grid->tile.height,
		    GRID_MAX_EXTENT);
}

static struct rect find_extent(const struct map *map)
{
	struct rect filled = { 0 };

	if (!map->infinite)
		return (struct rect){ 0, 0, map->grid.cols, map->grid.rows };
	for (size_t i = 0; i < map->layer_count; i++)
		filled = rect_hull(filled, map->layers[i]->filled);
	if (rect_is_empty(filled))
		return (struct rect){ 0, 0, 1, 1 };
	return (struct rect){ filled.x0 & -BLOCK_SIDE, filled.y0 & -BLOCK_SIDE,
			      (filled.x1 + BLOCK_SIDE - 1) & -BLOCK_SIDE,
			      (filled.y1 + BLOCK_SIDE - 1) & -BLOCK_SIDE };
}

/* Old files have no ids. They get those that Tiled would give them. */
static bool give_ids(struct map *map, struct error *error)
{
	int32_t last_layer = 0;
	int64_t last_object = map->id_base;

	for (int pass = 0; pass < 2; pass++) {
		for (size_t i = 0; i < map->layer_count; i++) {
			struct layer *layer = map->layers[i];

			if (pass == 1 && layer->id == 0)
				layer->id = last_layer + 1;
			last_layer = MAX(last_layer, layer->id);
			for (size_t j = 0; j < layer->objects.count; j++) {
				struct object *object = layer->objects.all[j];

				if ((object->id == 0) != (pass == 1))
					continue;

				int64_t id = pass == 1 ? last_object + 1
						       : (int64_t)object->id + map->id_base;

				if (id > INT32_MAX)
					return fail(
						error, ERROR_LIMIT,
						"with the floors below, its objects' ids pass %d",
						INT32_MAX);
				object->id = (int32_t)id;
				last_object = MAX(last_object, id);
			}
		}
	}
	map->last_object_id = (int32_t)last_object;
	return true;
}

static bool enter_object(struct map *map, struct object *object, struct error *error)
{
	uint64_t key = hash_text(object->name);

	object->next_namesake = map_object_by_name(map, object->name);
	hash_remove_value(&map->objects_by_name, key, object->next_namesake);
	if (*object->name && !hash_add(&map->objects_by_name, &map->pool, key, object, error))
		return false;
	if (map_object_by_id(map, object->id) &&
	    !map_warn(map, error, "two objects have the id %d", object->id))
		return false;
	return hash_put(&map->objects_by_id, &map->pool, (uint64_t)object->id, object, error);
}

static bool finish_objects(struct map *map, struct layer *layer, struct error *error)
{
	/* Backward, so that namesakes end up in the file's order. */
	for (size_t i = layer->objects.count; i-- > 0;) {
		struct object *object = layer->objects.all[i];

		layer->animated |= object->placed && object->placed->frames;
		if (!enter_object(map, object, error) ||
		    !properties_walk_cost(map, object_properties(object), &object->walk_cost,
					  error))
			return false;
		map->has_costly_objects |= object->walk_cost != 1;
	}
	if (layer->objects.count > 0)
		map->roles |= 1U << layer_role(layer);
	return object_index_finish(&layer->objects, &map->pool, error);
}

static bool finish_placed_tiles(struct map *map, struct layer *layer, struct error *error)
{
	if (layer->finalized_count == layer->tile_count)
		return true;
	if (!layer_find_covers(map, layer, error))
		return false;
	while (layer->finalized_count < layer->tile_count)
		placed_tile_find_mean(layer->tiles[++layer->finalized_count],
				      rect_area(grid_brick(&map->grid)));
	return true;
}

bool map_finalize_tiles(struct map *map, struct layer *layer, struct rect cells,
			struct error *error)
{
	struct rect filled = rect_hull(layer->filled, cells), feet = { 0 };

	if (!rect_is_empty(filled)) {
		if (!measure(map, filled, &feet, error))
			return false;
		feet.y1++; /* a foot is just below its box */
	}
	if (!finish_placed_tiles(map, layer, error))
		return false;
	layer->filled = filled;
	layer->feet = feet;
	map->drawn_bounds = rect_hull(map->drawn_bounds, layer->kind->bounds(layer));
	map->is_large = rect_area(map->drawn_bounds) > LARGE_AREA;
	map->reduces_tiles = map->tileset_count > 0 && rect_area(map->drawn_bounds) > COMPOSED_AREA;
	return true;
}

bool map_finalize(struct map *map, struct error *error)
{
	if (!give_ids(map, error))
		return false;
	for (size_t i = map->layer_count; i-- > 0;) {
		struct layer *layer = map->layers[i];

		if (!finish_objects(map, layer, error) ||
		    !map_finalize_tiles(map, layer, layer->filled, error))
			return false;
	}
	if (map_tiles(map))
		return map_find_blocked(map, error);
	map->extent = find_extent(map);

	struct rect bounds;

	if (!measure(map, map->extent, &bounds, error))
		return false;
	map->bounds = box_of_rect(bounds);
	return map_find_blocked(map, error);
}

const struct object *map_object_by_id(const struct map *map, int32_t id)
{
	return hash_get(&map->objects_by_id, (uint64_t)id);
}

const struct object *map_object_by_name(const struct map *map, const char *name)
{
	const struct object *object = hash_get(&map->objects_by_name, hash_text(name));

	while (object && strcmp(object->name, name) != 0)
		object = hash_next(&map->objects_by_name, hash_text(name), object);
	return object;
}
