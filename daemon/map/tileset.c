#include "map/tileset.h"

/* As in Tiled, the margin counts once, and a partial tile is none. */
static uint32_t tiles_along(const struct tileset *tileset, int32_t sheet, int32_t tile)
{
	int32_t room = sheet - tileset->margin + tileset->spacing;

	return (uint32_t)MAX(room / (tile + tileset->spacing), 0);
}

static void cut_from_sheet(struct tile *tile)
{
	const struct tileset *tileset = tile->tileset;
	struct size size = tileset->tile_size;
	uint32_t cols = tiles_along(tileset, tileset->sheet->size.width, size.width);
	uint32_t rows = tiles_along(tileset, tileset->sheet->size.height, size.height);

	if (cols == 0 || tile->id / cols >= rows)
		return;
	tile->image = tileset->sheet;
	tile->source = rect_at(
		tileset->margin + (int32_t)(tile->id % cols) * (size.width + tileset->spacing),
		tileset->margin + (int32_t)(tile->id / cols) * (size.height + tileset->spacing),
		size);
}

struct tile *tileset_tile(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error)
{
	struct tile *tile = table_get(&tileset->tiles, id);

	if (!tile) {
		tile = pool_alloc(pool, 1, sizeof(*tile), error);
		if (!tile || !table_put(&tileset->tiles, pool, id, tile, error))
			return NULL;
		*tile = (struct tile){ .tileset = tileset, .id = id };
	}
	if (!tile->image && tileset->sheet)
		cut_from_sheet(tile);
	return tile;
}

void tile_set_image(struct tile *tile, const struct image *image)
{
	tile->image = image;
	tile->source = rect_at(0, 0, image->size);
}
