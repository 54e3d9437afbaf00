#include "map/stamp.h"

#include "map/map.h"

#define FLIPS (GID_FLIP_X | GID_FLIP_Y | GID_FLIP_DIAGONAL)

/* The tile's pixels alone. The axes are swapped first, and then each is flipped. */
static const struct image *cut(struct pool *pool, const struct tile *tile, uint32_t flips,
			       struct error *error)
{
	if (!flips && rect_equals(tile->source, rect_at(0, 0, tile->image->size)))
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

			image->pixels[(size_t)y * size.width + x] =
				swap ? from[u * stride + v] : from[v * stride + u];
		}
	}
	return image;
}

static const struct sprite *sprite_for(struct map *map, const struct tile *tile, uint32_t gid,
				       struct error *error)
{
	struct sprite *sprite = table_get(&map->sprites, gid);

	if (sprite)
		return sprite;

	const struct image *image = cut(&map->pool, tile, gid & FLIPS, error);

	sprite = image ? sprite_create(&map->pool, image, error) : NULL;
	return sprite && table_put(&map->sprites, &map->pool, gid, sprite, error) ? sprite : NULL;
}

struct stamp *stamp_create(struct map *map, uint32_t gid, struct error *error)
{
	const struct tile *tile = map_tile(map, gid, error);
	const struct sprite *sprite = tile ? sprite_for(map, tile, gid, error) : NULL;
	struct stamp *stamp = sprite ? pool_alloc(&map->pool, 1, sizeof(*stamp), error) : NULL;

	if (!stamp)
		return NULL;

	struct offset offset = tile->tileset->offset;

	stamp->gid = gid;
	stamp->tile = tile;
	stamp->sprite = sprite;
	stamp->box = rect_moved(sprite->ink, offset.x, offset.y - sprite->size.height);
	return stamp;
}
