#include "map/placed_tile.h"

#include <math.h>

#define HAIR 0x1p-14 /* of a pixel */

static bool swaps_axes(const struct tile_transform *transform)
{
	return !transform->hexagonal && (transform->flags & GID_FLIP_DIAGONAL);
}

/* Where the tile's sprite goes. The sprite has had the flips already. */
static struct sprite_transform placement_of(const struct tile *tile,
					    const struct tile_transform *transform)
{
	uint32_t flags = transform->flags;
	bool swapped = swaps_axes(transform);
	double scale_x = transform->width / tile_size(tile).width;
	double scale_y = transform->height / tile_size(tile).height;

	if (tile->tileset->keeps_aspect)
		scale_x = scale_y = fmin(scale_x, scale_y);

	/* A tile with its axes swapped keeps its bottom left corner. */
	double shift = swapped ? (transform->height - transform->width) / 2 : 0;
	struct sprite_transform placement = {
		.x = transform->x + transform->width / 2 + tile->tileset->offset.x * scale_x +
		     shift,
		.y = transform->y + transform->height / 2 + tile->tileset->offset.y * scale_y +
		     shift,
		.scale_x = swapped ? scale_y : scale_x,
		.scale_y = swapped ? scale_x : scale_y,
		.degrees = transform->degrees,
	};

	/* Qt breaks a tie between two pixels before it flips them, so a flip reverses the tie. */
	placement.x -= flags & GID_FLIP_X ? HAIR : 0;
	placement.y -= flags & GID_FLIP_Y ? HAIR : 0;
	if (transform->hexagonal)
		placement.degrees +=
			(flags & GID_FLIP_DIAGONAL ? 60 : 0) + (flags & GID_TURN_120 ? 120 : 0);
	rotate_point(angle_of(transform->degrees), &placement.x, &placement.y);
	placement.x += transform->pivot_x;
	placement.y += transform->pivot_y;
	return placement;
}

void tile_transform_point(const struct tile *tile, const struct tile_transform *transform,
			  double *x, double *y)
{
	struct sprite_transform placement = placement_of(tile, transform);
	double across = *x - tile_size(tile).width / 2.0, down = *y - tile_size(tile).height / 2.0;

	*x = (swaps_axes(transform) ? down : across) * placement.scale_x;
	*y = (swaps_axes(transform) ? across : down) * placement.scale_y;
	*x = transform->flags & GID_FLIP_X ? -*x : *x;
	*y = transform->flags & GID_FLIP_Y ? -*y : *y;
	rotate_point(angle_of(placement.degrees), x, y);
	*x += placement.x;
	*y += placement.y;
}

static bool place_sprite(struct placed_sprite *picture, struct pool *pool, struct tile *tile,
			 const struct tile_transform *transform, struct error *error)
{
	uint32_t flips = (transform->flags & (GID_FLIP_X | GID_FLIP_Y)) |
			 (swaps_axes(transform) ? GID_FLIP_DIAGONAL : 0);
	const struct sprite *sprite = tile_sprite(tile, pool, flips, transform->tint, error);
	struct sprite_transform placement = placement_of(tile, transform);

	return sprite && placed_sprite_init(picture, pool, sprite, &placement, error);
}

bool placed_tile_init(struct placed_tile *placed, struct pool *pool, struct tile *tile,
		      const struct tile_transform *transform, struct error *error)
{
	static const struct sprite blank;
	const struct animation *animation = &tile->animation;
	struct placed_sprite *sprites = &placed->still;

	*placed = (struct placed_tile){ .still.sprite = &blank, .tile = tile, .alpha = 255 };
	if (!tile->image)
		return true;
	if (animation->count > 1)
		placed->frames = sprites =
			pool_alloc(pool, animation->count, sizeof(*sprites), error);
	if (!sprites)
		return false;
	for (uint32_t i = 0; i < MAX(animation->count, 1); i++) {
		struct tile *shown = animation->count
					     ? tileset_find(tile->tileset, pool,
							    animation->frames[i].tile_id, error)
					     : tile;

		if (!shown || !place_sprite(&sprites[i], pool, shown, transform, error))
			return false;
		placed->reach = rect_hull(placed->reach, sprites[i].box);
	}
	placed->still = sprites[0];
	return true;
}

bool placed_tile_init_image(struct placed_tile *placed, struct pool *pool,
			    const struct image *image, uint32_t flips, uint32_t tint,
			    struct offset at, struct error *error)
{
	struct tile whole = { 0 };

	tile_set_image(&whole, image);

	const struct sprite *sprite = tile_sprite(&whole, pool, flips, tint, error);

	if (!sprite)
		return false;

	struct rect box = rect_moved(sprite->trimmed, at.x, at.y);

	*placed =
		(struct placed_tile){ .still = { sprite, box, NULL }, .reach = box, .alpha = 255 };
	return true;
}

void placed_tile_find_mean(struct placed_tile *placed, uint64_t cell_area)
{
	const struct sprite *sprite = placed->still.sprite;
	uint64_t sums[4] = { 0 };

	for (int32_t y = 0; y < rect_height(sprite->trimmed); y++) {
		for (int32_t x = 0; x < rect_width(sprite->trimmed); x++) {
			for (int i = 0; i < 4; i++)
				sums[i] += sprite->pixels[(size_t)y * sprite->stride + x] >> 8 * i &
					   255;
		}
	}
	if (sums[3] == 0)
		return;

	double scaling = (double)rect_area(placed->still.box) / (double)rect_area(sprite->trimmed);
	double alpha = (double)sums[3] * scaling / (double)cell_area;

	/* A diamond that is drawn slightly too small counts as opaque: the gap is negligible. */
	alpha = alpha > 230 ? 255 : alpha;
	for (int i = 0; i < 4; i++)
		placed->mean |= (uint32_t)lround(alpha * (double)sums[i] / (double)sums[3])
				<< 8 * i;
}
