/* The town's named places. */
#include "demo/town_layout.h"

#define CORNERS 4

/* Places are in town cells, from their north-west cell. A building's includes its doorstep. */
static const struct town_place {
	const char *name, *class_name;
	int32_t x, y;
	struct size cells;
} places[] = {
	{ "Fountain", "sight", -2, -2, { 5, 5 } },  { "Town Hall", "sight", -2, -7, { 5, 4 } },
	{ "Windmill", "sight", -21, -7, { 3, 3 } }, { "Bridge", "sight", 6, 4, { 4, 1 } },
	{ "Inn", "shop", -10, -6, { 2, 3 } },	    { "Bakery", "shop", -8, -6, { 2, 3 } },
	{ "Grocer", "shop", -6, -6, { 2, 3 } },	    { "Harbour", "district", 12, -4, { 7, 9 } },
	{ "Park", "district", -10, 5, { 6, 6 } },   { "Orchard", "district", -17, -17, { 5, 5 } },
	{ "Farm", "district", -25, 5, { 7, 6 } },
};

/* Converts a town distance to object units. On a diamond map these run along the cells' edges. */
static struct vertex object_distance(const struct grid *grid, const struct projection *view,
				     struct vec distance)
{
	if (grid->layout == LAYOUT_DIAMOND)
		return (struct vertex){ (double)distance.x * grid->tile.height,
					(double)distance.y * grid->tile.height };

	struct point seen = project(view, distance);

	return (struct vertex){ seen.x, seen.y };
}

static struct vertex object_position(const struct grid *grid, struct cell cell)
{
	if (grid->layout == LAYOUT_DIAMOND)
		return (struct vertex){ (cell.col + 0.5) * grid->tile.height,
					(cell.row + 0.5) * grid->tile.height };
	return vertex_of(grid_cell_center(grid, cell));
}

static bool add_place(struct map *map, struct layer *layer, const struct projection *view,
		      struct vertex middle, const struct town_place *place, struct error *error)
{
	struct object *object = pool_alloc(&map->pool, 1, sizeof(*object), error);
	struct vertex *corners = pool_alloc(&map->pool, CORNERS, sizeof(*corners), error);

	if (!object || !corners)
		return false;
	for (int i = 0; i < CORNERS; i++) {
		int32_t x = place->x + (i == 1 || i == 2 ? place->cells.width : 0);
		int32_t y = place->y + (i >= 2 ? place->cells.height : 0);

		corners[i] = object_distance(&map->grid, view,
					     (struct vec){ (float)x - 0.5F, (float)y - 0.5F, 0 });
	}
	*object = (struct object){
		.name = place->name,
		.class_name = place->class_name,
		.visible = true,
		.shape = SHAPE_POLYGON,
		.x = middle.x,
		.y = middle.y,
		.opacity = 1,
		.vertices = corners,
		.vertex_count = CORNERS,
		.layer = layer,
	};
	return object_place(object, &map->grid, &map->pool, NULL, error) &&
	       object_index_add(&layer->objects, &map->pool, object, error);
}

bool places_add(struct map *map, const struct projection *view, struct cell middle,
		struct error *error)
{
	struct layer *layer = map_add_layer(map, &object_layer, "places", error);
	bool ok = layer != NULL;

	for (size_t i = 0; ok && i < LENGTH(places); i++)
		ok = add_place(map, layer, view, object_position(&map->grid, middle), &places[i],
			       error);
	return ok;
}
