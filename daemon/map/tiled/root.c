/* The map element: the grid. */
#include "map/tiled/elements.h"

#include "protocol/text.h"

static const char *const orientations[] = { "orthogonal", "isometric", "staggered", NULL };
static const enum layout layouts[] = { LAYOUT_ORTHOGONAL, LAYOUT_DIAMOND, LAYOUT_STAGGERED };
static const char *const orders[] = { "right-down", "left-down", "right-up", "left-up", NULL };
static const char *const axes[] = { "y", "x", NULL };
static const char *const indices[] = { "odd", "even", NULL };

bool open_map(struct reader *reader, struct tag *tag)
{
	struct map *map = reader->map;
	struct grid *grid = &map->grid;
	int order = tag_choice(tag, "renderorder", orders);

	grid->layout = layouts[tag_choice(tag, "orientation", orientations)];
	grid->cols = tag_integer(tag, "width", REQUIRED, 1, MAP_MAX_EXTENT);
	grid->rows = tag_integer(tag, "height", REQUIRED, 1, MAP_MAX_EXTENT);
	grid->tile.width = tag_integer(tag, "tilewidth", REQUIRED, 1, IMAGE_MAX_SIDE);
	grid->tile.height = tag_integer(tag, "tileheight", REQUIRED, 1, IMAGE_MAX_SIDE);
	grid->stagger_x = tag_choice(tag, "staggeraxis", axes);
	grid->stagger_even = tag_choice(tag, "staggerindex", indices);
	grid->leftward = order & 1;
	grid->upward = order & 2;
	map->background = tag_color(tag, "backgroundcolor", 0);
	reader->scope->properties_home = &map->properties;
	if (tag_bool(tag, "infinite", false))
		return fail(reader->error, ERROR_INVALID, "infinite maps are not supported");
	return true;
}

/* Tiled has no slide layout, so a map asks for it with a property. */
bool close_map(struct reader *reader)
{
	const char *name;
	json_t *value;

	json_object_foreach(reader->scope->properties, name, value) {
		if (text_is(name, "layout") && json_is_string(value) &&
		    text_is(json_string_value(value), layout_name(LAYOUT_SLIDE)))
			reader->map->grid.layout = LAYOUT_SLIDE;
	}
	return true;
}
