#include "map/formats/empty.h"

#include <string.h>

#include "base/file.h"
#include "map/formats/tiled/tiled.h"

static const struct image *load_image(struct map *map, const char *path, struct error *error)
{
	size_t length;
	uint8_t *bytes = file_load(&map->pool, path, &length, error);

	if (!bytes)
		return NULL;

	const struct image *image = image_decode(&map->pool, bytes, length, IMAGE_MAX_SIDE, error);

	pool_free(&map->pool, bytes);
	if (!image)
		error_locate(error, "%s", path);
	return image;
}

static struct tileset *read_sheet(struct map *map, const char *path, struct error *error)
{
	const struct image *sheet = load_image(map, path, error);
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

static struct tileset *read_tiles(struct map *map, const char *path, const atomic_bool *cancelled,
				  struct error *error)
{
	uint8_t start[8];
	ssize_t size = file_peek(path, start, sizeof(start), error);

	if (size < 0)
		return NULL;
	return image_is_known(start, (size_t)size)
		       ? read_sheet(map, path, error)
		       : tiled_read_tileset(map, path, cancelled, error);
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

	struct tileset *tileset = read_tiles(map, request->path, cancelled, error);

	return tileset && map_use_tileset(map, tileset, 1, error) &&
	       map_add_layer(map, &tile_layer, "ground", error) &&
	       map_add_layer(map, &tile_layer, "actors", error);
}
