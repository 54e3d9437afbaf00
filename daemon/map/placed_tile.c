#include "map/placed_tile.h"

#include <math.h>

#define HAIR 0x1p-14 /* of a pixel */

static bool place_figure(struct figure *figure, struct pool *pool, struct tile *tile,
			 const struct placing *placing, struct error *error)
{
	uint32_t flags = placing->flags;
	bool swapped = !placing->hexagonal && (flags & GID_FLIP_DIAGONAL);
	uint32_t flips = (flags & (GID_FLIP_X | GID_FLIP_Y)) | (swapped ? GID_FLIP_DIAGONAL : 0);
	const struct sprite *sprite = tile_sprite(tile, pool, flips, placing->tint, error);
	double scale_x = placing->width / rect_width(tile->source);
	double scale_y = placing->height / rect_height(tile->source);

	if (tile->tileset->keeps_aspect)
		scale_x = scale_y = fmin(scale_x, scale_y);

	/* A tile with its axes swapped keeps its bottom left corner. */
	double shift = swapped ? (placing->height - placing->width) / 2 : 0;
	struct pose pose = {
		.x = placing->x + placing->width / 2 + tile->tileset->offset.x * scale_x + shift,
		.y = placing->y + placing->height / 2 + tile->tileset->offset.y * scale_y + shift,
		.scale_x = swapped ? scale_y : scale_x,
		.scale_y = swapped ? scale_x : scale_y,
		.degrees = placing->degrees,
	};

	/* Qt breaks a tie between two pixels before it flips them, so the other way round. */
	pose.x -= flags & GID_FLIP_X ? HAIR : 0;
	pose.y -= flags & GID_FLIP_Y ? HAIR : 0;
	if (placing->hexagonal)
		pose.degrees +=
			(flags & GID_FLIP_DIAGONAL ? 60 : 0) + (flags & GID_TURN_120 ? 120 : 0);
	turn_point(turn_by(placing->degrees), &pose.x, &pose.y);
	pose.x += placing->pivot_x;
	pose.y += placing->pivot_y;
	return sprite && figure_place(figure, pool, sprite, &pose, error);
}

bool stamp_place(struct stamp *stamp, struct pool *pool, struct tile *tile,
		 const struct placing *placing, struct error *error)
{
	const struct animation *animation = &tile->animation;
	struct figure *figures = &stamp->figure;

	*stamp = (struct stamp){ .tile = tile, .alpha = 255 };
	if (animation->count > 1)
		stamp->frames = figures =
			pool_alloc(pool, animation->count, sizeof(*figures), error);
	if (!figures)
		return false;
	for (uint32_t i = 0; i < MAX(animation->count, 1); i++) {
		struct tile *shown = animation->count
					     ? tileset_find(tile->tileset, pool,
							    animation->frames[i].tile_id, error)
					     : tile;

		if (!shown || !place_figure(&figures[i], pool, shown, placing, error))
			return false;
		stamp->reach = rect_hull(stamp->reach, figures[i].box);
	}
	stamp->figure = figures[0];
	return true;
}

bool stamp_place_image(struct stamp *stamp, struct pool *pool, const struct image *image,
		       uint32_t flips, uint32_t tint, struct offset at, struct error *error)
{
	struct tile whole = { 0 };

	tile_set_image(&whole, image);

	const struct sprite *sprite = tile_sprite(&whole, pool, flips, tint, error);

	if (!sprite)
		return false;

	struct rect box = rect_moved(sprite->ink, at.x, at.y);

	*stamp = (struct stamp){ .figure = { sprite, box, NULL }, .reach = box, .alpha = 255 };
	return true;
}

void stamp_find_mean(struct stamp *stamp, uint64_t cell_area)
{
	const struct sprite *sprite = stamp->figure.sprite;
	uint64_t sums[4] = { 0 };

	for (int32_t y = 0; y < rect_height(sprite->ink); y++) {
		for (int32_t x = 0; x < rect_width(sprite->ink); x++) {
			for (int i = 0; i < 4; i++)
				sums[i] += sprite->pixels[(size_t)y * sprite->stride + x] >> 8 * i &
					   255;
		}
	}
	if (sums[3] == 0)
		return;

	double scaling = (double)rect_area(stamp->figure.box) / (double)rect_area(sprite->ink);
	double alpha = (double)sums[3] * scaling / (double)cell_area;

	/* A diamond that is drawn a little small still leaves no gap to speak of. */
	alpha = alpha > 230 ? 255 : alpha;
	for (int i = 0; i < 4; i++)
		stamp->mean |= (uint32_t)lround(alpha * (double)sums[i] / (double)sums[3]) << 8 * i;
}
