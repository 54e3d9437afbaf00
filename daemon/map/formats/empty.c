/* An empty map, for a client to fill. */
#include "map/formats/load.h"

#include <string.h>

#include "gfx/svg/svg.h"
#include "map/formats/tiled/tiled.h"

static struct tileset *read_sheet(struct map *map, const char *path, struct error *error)
{
	const struct image *sheet = image_load(&map->pool, path, IMAGE_MAX_SIDE, error);
	const char *slash = strrchr(path, '/');
	struct size tile = map->grid.tile;

	if (!sheet)
		return NULL;
	if (sheet->size.width < tile.width || sheet->size.height < tile.height)
		return fail_null(error, ERROR_INVALID,
				 "%s: an image of %dx%d is too small for a tile of %dx%d", path,
				 sheet->size.width, sheet->size.height, tile.width, tile.height);

	struct tileset *tileset = tileset_create(&map->pool, slash ? slash + 1 : path, error);

	if (tileset) {
		tileset->sheet = sheet;
		tileset->tile_size = tile;
	}
	return tileset;
}

/* Each tip is a quarter of the height, as in a regular hexagon that stands on a tip. */
static int32_t hex_side_for(const struct grid *grid)
{
	int32_t height = grid_box(grid).height;

	return grid->layout == LAYOUT_HEXAGONAL ? height - height / 4 * 2 : 0;
}

bool empty_map_read(struct map *map, const struct map_request *request,
		    const atomic_bool *cancelled, struct error *error)
{
	map->grid = (struct grid){ .layout = request->layout,
				   .tile = request->tile,
				   .cols = request->cols,
				   .rows = request->rows };
	map->grid.hex_side = hex_side_for(&map->grid);
	if (!grid_check(&map->grid, error))
		return false;

	struct tileset *tileset =
		image_format_of(request->path) || svg_is_file(request->path)
			? read_sheet(map, request->path, error)
			: tiled_read_tileset(map, request->path, cancelled, error);

	return tileset && map_use_tileset(map, tileset, 1, error) &&
	       map_add_layer(map, &tile_layer, "ground", error) &&
	       map_add_layer(map, &tile_layer, "actors", error);
}
