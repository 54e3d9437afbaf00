#include "map/pyramid/pyramid.h"

#include <stdlib.h>
#include <string.h>

struct pyramid *pyramid_create(struct budget *budget, struct error *error)
{
	struct pyramid *pyramid = calloc(1, sizeof(*pyramid));

	if (!pyramid)
		return no_memory(error);
	atomic_init(&pyramid->holders, 1);
	pyramid->pool.budget = budget;
	return pyramid;
}

struct pyramid *pyramid_hold(struct pyramid *pyramid)
{
	atomic_fetch_add(&pyramid->holders, 1);
	return pyramid;
}

void pyramid_release(struct pyramid *pyramid)
{
	if (!pyramid || atomic_fetch_sub(&pyramid->holders, 1) > 1)
		return;
	if (pyramid->source && pyramid->source->close)
		pyramid->source->close(pyramid->source);
	pool_clear(&pyramid->pool);
	free(pyramid);
}

int pyramid_level_for(const struct pyramid *pyramid, double zoom)
{
	if (pyramid->overview)
		return (union plan_level){ (float)zoom }.level;

	int level = pyramid->max_level + (int)clamp(ilogb(zoom * M_SQRT2), -PYRAMID_MAX_LEVEL, 0);

	while (level > pyramid->min_level && rect_is_empty(pyramid->tiles[level]))
		level--;
	return level;
}

bool pyramid_parent(const struct pyramid *pyramid, struct tile_key *key)
{
	if (key->level <= pyramid->min_level)
		return false;
	do
		*key = (struct tile_key){ key->level - 1, key->x / 2, key->y / 2 };
	while (rect_is_empty(pyramid->tiles[key->level]));
	return true;
}

struct rect pyramid_tiles_in(const struct pyramid *pyramid, int level, struct box box)
{
	double side = pyramid->tile_side * pyramid_pixel(pyramid, level);

	box = box_intersection(box, (struct box){ .high = pyramid->size });
	if (box.low.x >= box.high.x || box.low.y >= box.high.y)
		return (struct rect){ 0 };
	return (struct rect){ (int32_t)(box.low.x / side), (int32_t)(box.low.y / side),
			      (int32_t)ceil(box.high.x / side), (int32_t)ceil(box.high.y / side) };
}

struct box pyramid_box_of(const struct pyramid *pyramid, int level, struct rect tiles)
{
	return box_scaled(box_of_rect(tiles), pyramid->tile_side * pyramid_pixel(pyramid, level));
}

/* The image, its file, the decoder's own copy, and the tile that it is reduced into. */
size_t pyramid_reading_size(const struct pyramid *pyramid)
{
	size_t side = (size_t)pyramid->tile_side + 2 * (size_t)pyramid->overlap;

	return 5 * (4 * side * side) + ((size_t)1 << 20);
}

struct span {
	int32_t first, length;
};

/*
 * The pixels that belong to a tile, along one axis of its file. False if the file's length is
 * wrong. Programs differ in how they round the last tile, and some pad it.
 */
static bool find_span(const struct pyramid *pyramid, int32_t index, double level_size,
		      int32_t length, struct span *span)
{
	int32_t side = pyramid->tile_side, overlap = pyramid->overlap;
	double rest = ceil(level_size) - (double)index * side;
	int32_t wanted = (int32_t)MIN(rest, side + overlap);

	span->first = index > 0 ? overlap : 0;
	length -= span->first;
	span->length = MIN(MIN(length, wanted), side);
	if (pyramid->is_geographic || rest > side + overlap)
		return length == wanted;
	return length >= MAX(wanted - 1, 1) && length <= side + overlap;
}

static bool crop(const struct pyramid *pyramid, struct tile_key key, struct image *image,
		 struct error *error)
{
	struct vertex level = vertex_scaled(pyramid->size, 1 / pyramid_pixel(pyramid, key.level));
	size_t stride = (size_t)image->size.width;
	struct span x, y;

	if (!find_span(pyramid, key.x, level.x, image->size.width, &x) ||
	    !find_span(pyramid, key.y, level.y, image->size.height, &y))
		return fail(error, ERROR_INVALID, "it is %dx%d pixels, but the tiles are %d a side",
			    image->size.width, image->size.height, pyramid->tile_side);
	for (int32_t row = 0; (x.length != (int32_t)stride || y.first > 0) && row < y.length; row++)
		memmove(&image->pixels[(size_t)row * x.length],
			&image->pixels[(y.first + row) * stride + x.first], 4 * (size_t)x.length);
	image->size = (struct size){ x.length, y.length };
	return true;
}

enum tile_status pyramid_decode(const struct pyramid *pyramid, struct tile_key key,
				struct tile_reading *reading)
{
	struct tile_key stored = key;
	struct image_file file = { 0 };
	struct image *image = NULL;
	struct error error;

	if (pyramid->rows_from_south)
		stored.y = (1 << key.level) - 1 - key.y;

	enum tile_status status =
		pyramid->source->read(pyramid->source, stored, &reading->pool, &file, &error);

	if (status == TILE_READ && file.size == 0)
		error_set(&error, ERROR_INVALID, "it is empty");
	else if (status == TILE_READ)
		image = image_decode(&reading->pool, &file,
				     pyramid->tile_side + 2 * pyramid->overlap, &error);
	pool_free(&reading->pool, file.bytes);
	if (status == TILE_ABSENT)
		return status;
	if (image && crop(pyramid, key, image, &error)) {
		reading->image = image;
		reading->read_count++;
		return TILE_READ;
	}
	pool_free(&reading->pool, image);
	error_locate(&error, "%s: tile %d/%d/%d", pyramid->path, key.level, key.x, key.y);
	reading->has_failed = true;
	reading->error = error;
	return TILE_FAILED;
}

struct run_image *plan_draw(const struct pyramid *plan, double zoom, struct rect part,
			    struct pool *pool, const atomic_bool *cancelled, struct error *error)
{
	struct image *image =
		image_create(pool, (struct size){ rect_width(part), rect_height(part) }, error);
	struct run_image *runs = NULL;

	if (image && plan->source->draw(plan->source, zoom, (struct offset){ part.x0, part.y0 },
					image, cancelled, error))
		runs = run_image_create(pool, image, error);
	pool_free(pool, image);
	return runs;
}

static enum tile_status draw_tile(const struct pyramid *plan, struct tile_key key,
				  struct tile_reading *reading)
{
	double zoom = plan_zoom(key.level);
	struct offset corner = { key.x * plan->tile_side, key.y * plan->tile_side };
	struct size size = {
		(int32_t)clamp(ceil(plan->size.x * zoom) - corner.x, 1, plan->tile_side),
		(int32_t)clamp(ceil(plan->size.y * zoom) - corner.y, 1, plan->tile_side),
	};

	reading->runs = plan_draw(plan, zoom, rect_at(corner.x, corner.y, size), &reading->pool,
				  reading->cancelled, &reading->error);
	reading->has_failed = !reading->runs;
	reading->read_count = !reading->has_failed;
	if (reading->has_failed)
		error_locate(&reading->error, "%s: at zoom %g", plan->path, zoom);
	return reading->has_failed ? TILE_FAILED : TILE_READ;
}

enum tile_status pyramid_read(const struct pyramid *pyramid, struct tile_key key,
			      struct tile_reading *reading)
{
	if (pyramid->overview)
		return draw_tile(pyramid, key, reading);
	return (key.level < pyramid->min_level ? pyramid_reduce : pyramid_decode)(pyramid, key,
										  reading);
}
