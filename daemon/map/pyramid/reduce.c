/*
 * Tiles from before a pyramid's first level. Each is the mean of that level's tiles under it. If
 * those are too many, they are taken in blocks, and a block is the mean colour of one of its tiles.
 * So a view reads some thousands of tiles at most, however large the level is.
 */
#include "map/pyramid/pyramid.h"

/* A level of this many tiles a side is always read whole. Else a tile has so many blocks a side. */
#define SMALL_LEVEL 64
#define BLOCKS 8
/* This many tiles a side are tried, to find one that a block has. */
#define TRIES 4

struct reduction {
	const struct pyramid *pyramid;
	struct tile_reading *reading;
	struct image *result;
	struct tile_key key;
	int shift;
};

/* In the result, of a pixel of the first level. */
static int32_t column_of(const struct reduction *reduction, int64_t x)
{
	return (int32_t)((x >> reduction->shift) -
			 (int64_t)reduction->key.x * reduction->pyramid->tile_side);
}

static int32_t row_of(const struct reduction *reduction, int64_t y)
{
	return (int32_t)((y >> reduction->shift) -
			 (int64_t)reduction->key.y * reduction->pyramid->tile_side);
}

/* Adds those pixels, divided by `divisor`, to a colour. */
static uint32_t add_mean(uint32_t color, const struct image *image, struct rect rect,
			 uint64_t divisor)
{
	uint32_t sums[4] = { 0 }, result = 0;

	for (int32_t y = rect.y0; y < rect.y1; y++) {
		for (int32_t x = rect.x0; x < rect.x1; x++) {
			uint32_t pixel = image->pixels[(size_t)y * image->size.width + x];

			for (int i = 0; i < 4; i++)
				sums[i] += pixel >> 8 * i & 255;
		}
	}
	for (int i = 0; i < 4; i++) {
		uint64_t sum = (color >> 8 * i & 255) + (sums[i] + divisor / 2) / divisor;

		result |= (uint32_t)MIN(sum, 255) << 8 * i;
	}
	return result;
}

/* A pixel of the result can lie on several tiles, so each adds its share. */
static void add_tile(const struct reduction *reduction, struct offset at, const struct image *tile)
{
	int32_t side = reduction->pyramid->tile_side, step = 1 << reduction->shift;
	int64_t left = (int64_t)at.x * side, top = (int64_t)at.y * side;
	struct rect all = rect_at(0, 0, tile->size);

	for (int32_t y = -(int32_t)(top % step); y < all.y1; y += step) {
		uint32_t *row =
			&reduction->result->pixels[(size_t)row_of(reduction, top + y) * side];

		for (int32_t x = -(int32_t)(left % step); x < all.x1; x += step) {
			uint32_t *pixel = &row[column_of(reduction, left + x)];

			*pixel = add_mean(
				*pixel, tile,
				rect_intersection(rect_at(x, y, (struct size){ step, step }), all),
				(uint64_t)step * (uint64_t)step);
		}
	}
}

static void fill_block(const struct reduction *reduction, struct rect block,
		       const struct image *tile)
{
	int64_t side = reduction->pyramid->tile_side;
	uint32_t color = add_mean(0, tile, rect_at(0, 0, tile->size), image_pixel_count(tile));

	for (int32_t y = row_of(reduction, block.y0 * side);
	     y <= row_of(reduction, block.y1 * side - 1); y++) {
		for (int32_t x = column_of(reduction, block.x0 * side);
		     x <= column_of(reduction, block.x1 * side - 1); x++)
			reduction->result->pixels[y * side + x] = color;
	}
}

static void add_block(const struct reduction *reduction, struct rect block)
{
	const struct pyramid *pyramid = reduction->pyramid;
	struct tile_reading *reading = reduction->reading;
	struct size step = { howmany(rect_width(block), TRIES),
			     howmany(rect_height(block), TRIES) };

	for (int32_t y = block.y0; y < block.y1; y += step.height) {
		for (int32_t x = block.x0; x < block.x1; x += step.width) {
			if (pyramid_decode(pyramid, (struct tile_key){ pyramid->min_level, x, y },
					   reading) != TILE_READ)
				continue;
			if (rect_area(block) == 1 && pyramid->tile_side >> reduction->shift > 0)
				add_tile(reduction, (struct offset){ x, y }, reading->image);
			else
				fill_block(reduction, block, reading->image);
			pool_free(&reading->pool, reading->image);
			return;
		}
	}
}

enum tile_status pyramid_reduce(const struct pyramid *pyramid, struct tile_key key,
				struct tile_reading *reading)
{
	struct rect level = pyramid->tiles[pyramid->min_level];
	int32_t longest = MAX(rect_width(level), rect_height(level));
	struct rect under = pyramid_tiles_in(
		pyramid, pyramid->min_level,
		pyramid_box_of(pyramid, key.level, rect_at(key.x, key.y, (struct size){ 1, 1 })));
	/* Tiles that were missed when a wide level was surveyed lie near the others. */
	struct rect tiles = rect_intersection(under, rect_grown(level, longest / 16));
	int32_t step = longest <= SMALL_LEVEL
			       ? 1
			       : howmany(MAX(rect_width(tiles), rect_height(tiles)), BLOCKS);

	if (rect_is_empty(tiles))
		return TILE_ABSENT;

	struct size size = { pyramid->tile_side, pyramid->tile_side };
	struct reduction reduction = { pyramid, reading,
				       image_create(&reading->pool, size, &reading->error), key,
				       pyramid->min_level - key.level };

	if (!reduction.result) {
		reading->has_failed = true;
		return TILE_FAILED;
	}
	for (int32_t y = tiles.y0; y < tiles.y1; y += step) {
		for (int32_t x = tiles.x0; x < tiles.x1 && !*reading->cancelled; x += step)
			add_block(&reduction,
				  rect_intersection(rect_at(x, y, (struct size){ step, step }),
						    tiles));
	}
	reading->image = reduction.result;
	return TILE_READ;
}
