#include "map/tileset.h"

struct variant {
	struct variant *next;
	uint32_t flips, tint;
	const struct sprite *sprite;
};

struct tileset *tileset_create(struct pool *pool, const char *name, struct error *error)
{
	struct tileset *tileset = pool_alloc(pool, 1, sizeof(*tileset), error);

	if (tileset)
		tileset->name = pool_strdup(pool, name, error);
	return tileset && tileset->name ? tileset : NULL;
}

/* As in Tiled, the margin counts once, and a partial tile does not count. */
static uint32_t tiles_along(const struct tileset *tileset, int32_t sheet, int32_t tile)
{
	int32_t room = sheet - tileset->margin + tileset->spacing;

	return (uint32_t)MAX(room / (tile + tileset->spacing), 0);
}

/* The part of the sheet that is this tile. It is empty if there is none. */
static struct rect part_of_sheet(const struct tileset *tileset, uint32_t id)
{
	if (!tileset->sheet)
		return (struct rect){ 0 };

	struct size size = tileset->tile_size;
	uint32_t cols = tiles_along(tileset, tileset->sheet->size.width, size.width);
	uint32_t rows = tiles_along(tileset, tileset->sheet->size.height, size.height);

	if (cols == 0 || id / cols >= rows)
		return (struct rect){ 0 };
	return rect_at(tileset->margin + (int32_t)(id % cols) * (size.width + tileset->spacing),
		       tileset->margin + (int32_t)(id / cols) * (size.height + tileset->spacing),
		       size);
}

struct tile *tileset_tile(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error)
{
	struct tile *tile = hash_get(&tileset->tiles, id);

	if (!tile) {
		tile = pool_alloc(pool, 1, sizeof(*tile), error);
		if (!tile || !hash_put(&tileset->tiles, pool, id, tile, error))
			return NULL;
		*tile = (struct tile){ .tileset = tileset, .id = id };
	}
	if (!tile->image) {
		tile->source = part_of_sheet(tileset, id);
		tile->image = rect_is_empty(tile->source) ? NULL : tileset->sheet;
	}
	return tile;
}

struct tile *tileset_find(struct tileset *tileset, struct pool *pool, uint32_t id,
			  struct error *error)
{
	struct tile *tile = tileset_tile(tileset, pool, id, error);

	return tile && tile_check_picture(tile, error) ? tile : NULL;
}

bool tileset_has_picture(const struct tileset *tileset, uint32_t id)
{
	const struct tile *tile = hash_get(&tileset->tiles, id);

	return (tile && tile->image) || !rect_is_empty(part_of_sheet(tileset, id));
}

bool tile_check_picture(const struct tile *tile, struct error *error)
{
	if (tile->image)
		return true;
	if (tile->missing || tile->tileset->missing)
		return missing_fail(tile->missing ? tile->missing : tile->tileset->missing, error);
	return fail(error, ERROR_INVALID, "tileset \"%s\" has no tile %u", tile->tileset->name,
		    tile->id);
}

struct size tile_size(const struct tile *tile)
{
	if (tile->image)
		return rect_size(tile->source);

	struct size size = tile->tileset->tile_size;

	return (struct size){ MAX(size.width, 1), MAX(size.height, 1) };
}

void tile_set_image(struct tile *tile, const struct image *image)
{
	tile->image = image;
	tile->source = rect_at(0, 0, image->size);
}

/* Tiled mixes a soft pixel with white before it multiplies, which lightens the edges. */
static uint32_t tinted(uint32_t pixel, uint32_t tint)
{
	uint32_t alpha = pixel >> 24, color = 0xff000000;

	for (int shift = 0; shift < 24; shift += 8)
		color |= pixel_scale((pixel >> shift & 255) + 255 - alpha, tint >> shift & 255)
			 << shift;
	return pixel_scale(pixel_scale(color, alpha), tint >> 24);
}

/* Copies out the tile's pixels. The axes are swapped first, and then each is flipped. */
static const struct image *cut(struct pool *pool, const struct tile *tile, uint32_t flips,
			       uint32_t tint, struct error *error)
{
	if (!flips && tint == NO_TINT &&
	    rect_equals(tile->source, rect_at(0, 0, tile->image->size)))
		return tile->image;

	bool swap = flips & GID_FLIP_DIAGONAL;
	struct size size = rect_size(tile->source);
	size_t stride = (size_t)tile->image->size.width;
	const uint32_t *from = &tile->image->pixels[tile->source.y0 * stride + tile->source.x0];

	if (swap)
		size = (struct size){ size.height, size.width };

	struct image *image = image_create(pool, size, error);

	for (int32_t y = 0; image && y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++) {
			size_t u = (size_t)(flips & GID_FLIP_X ? size.width - 1 - x : x);
			size_t v = (size_t)(flips & GID_FLIP_Y ? size.height - 1 - y : y);
			uint32_t pixel = swap ? from[u * stride + v] : from[v * stride + u];

			image->pixels[(size_t)y * size.width + x] =
				tint == NO_TINT ? pixel : tinted(pixel, tint);
		}
	}
	return image;
}

const struct sprite *tile_sprite(struct tile *tile, struct pool *pool, uint32_t flips,
				 uint32_t tint, struct error *error)
{
	for (const struct variant *made = tile->variants; made; made = made->next) {
		if (made->flips == flips && made->tint == tint)
			return made->sprite;
	}

	const struct image *image = cut(pool, tile, flips, tint, error);
	const struct sprite *sprite = image ? sprite_create(pool, image, error) : NULL;
	struct variant *variant = sprite ? pool_alloc(pool, 1, sizeof(*variant), error) : NULL;

	if (!variant)
		return NULL;
	*variant = (struct variant){ tile->variants, flips, tint, sprite };
	tile->variants = variant;
	return sprite;
}
