/* The map element: the grid. */
#include <string.h>

#include "map/formats/tiled/elements.h"

static const char *const orientations[] = { "orthogonal", "isometric", "staggered", "hexagonal",
					    NULL };
static const enum layout layouts[] = { LAYOUT_ORTHOGONAL, LAYOUT_DIAMOND, LAYOUT_STAGGERED,
				       LAYOUT_HEXAGONAL };
static const char *const orders[] = { "right-down", "left-down", "right-up", "left-up", NULL };
static const char *const axes[] = { "y", "x", NULL };
static const char *const indices[] = { "odd", "even", NULL };

/* Builds between releases had their date as their version. */
static bool has_new_hexagons(const char *version)
{
	return strverscmp(version, strspn(version, "0123456789") == 4 ? "2023.04.04" : "1.10.1") >=
	       0;
}

bool open_map(struct reader *reader, struct tag *tag)
{
	struct map *map = reader->map;
	struct grid *grid = &map->grid;
	int order = tag_choice(tag, "renderorder", orders);

	map->infinite = tag_bool(tag, "infinite", false);
	grid->layout = layouts[tag_choice(tag, "orientation", orientations)];
	grid->cols = tag_integer(tag, "width", REQUIRED, !map->infinite, GRID_MAX_EXTENT);
	grid->rows = tag_integer(tag, "height", REQUIRED, !map->infinite, GRID_MAX_EXTENT);
	grid->tile.width = tag_integer(tag, "tilewidth", REQUIRED, 1, IMAGE_MAX_SIDE);
	grid->tile.height = tag_integer(tag, "tileheight", REQUIRED, 1, IMAGE_MAX_SIDE);
	grid->hex_side = tag_integer(tag, "hexsidelength", 0, -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
	grid->hex_box_fits_side = has_new_hexagons(tag_text(tag, "tiledversion", ""));
	grid->stagger_x = tag_choice(tag, "staggeraxis", axes);
	grid->stagger_even = tag_choice(tag, "staggerindex", indices);
	grid->leftward = order & 1;
	grid->upward = order & 2;
	map->background = tag_color(tag, "backgroundcolor", 0);
	reader->scope->properties_home = &map->properties;
	return tag->ok && grid_check(grid, reader->error) &&
	       reader_keep_text(reader, tag, "class", &map->class_name) &&
	       find_class_defaults(reader, map->class_name, USE_AS_MAP, &map->defaults);
}
