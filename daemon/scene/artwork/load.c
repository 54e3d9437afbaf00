/* The artworks that come from elsewhere: image files, and a map's tiles. */
#include <math.h>
#include <sys/stat.h>

#include "base/file.h"
#include "map/placed_tile.h"
#include "scene/artwork/cache.h"

#define MAX_FILE_MIB 64

static bool make_of_file(struct piece *piece, const void *path, struct error *error)
{
	size_t length;
	uint8_t *bytes = file_load(&piece->pool, path, &length, error);

	if (!bytes)
		return false;

	const struct image *image =
		image_decode(&piece->pool, bytes, length, ARTWORK_MAX_SIDE, error);

	pool_free(&piece->pool, bytes);
	if (image) {
		piece->body = rect_at(0, 0, image->size);
		if (piece_start(piece, NULL, piece->body, error) &&
		    piece_set_frame(piece, 0, image, error))
			return true;
	}
	error_locate(error, "%s", (const char *)path);
	return false;
}

static uint64_t nanoseconds(struct timespec time)
{
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

struct artwork *artwork_of_file(struct studio *studio, const char *path, struct error *error)
{
	struct stat status;

	/* No artwork has this recipe, and loading it says what is wrong with the path. */
	if (stat(path, &status) < 0)
		status = (struct stat){ 0 };
	if (status.st_size > MAX_FILE_MIB << 20)
		return fail_null(error, ERROR_LIMIT, "%s: an image file can be at most %d MiB",
				 path, MAX_FILE_MIB);

	struct recipe recipe = {
		.kind = PIECE_FILE,
		.numbers = { status.st_dev, status.st_ino, (uint64_t)status.st_size,
			     nanoseconds(status.st_mtim), nanoseconds(status.st_ctim) },
	};

	return studio_obtain(studio, &recipe, make_of_file, path, error);
}

struct tile_order {
	struct map *map;
	uint32_t gid;
};

/* The box that the tile is scaled into, after its flips and its tileset's offset. */
static struct rect body_of(const struct tile *tile, const struct placing *placing)
{
	bool swapped = !placing->hexagonal && (placing->flags & GID_FLIP_DIAGONAL);
	struct size size = { (int32_t)(swapped ? placing->height : placing->width),
			     (int32_t)(swapped ? placing->width : placing->height) };
	double scale_x = placing->width / rect_width(tile->source);
	double scale_y = placing->height / rect_height(tile->source);

	if (tile->tileset->keeps_aspect)
		scale_x = scale_y = fmin(scale_x, scale_y);

	double left = placing->x + tile->tileset->offset.x * scale_x;
	double bottom = placing->y + placing->height + tile->tileset->offset.y * scale_y;

	return rect_at((int32_t)floor(left + 0.5), (int32_t)floor(bottom + 0.5) - size.height,
		       size);
}

static bool copy_figure(struct piece *piece, uint32_t frame, const struct figure *figure,
			struct error *error)
{
	struct rect canvas = piece->canvas, box = figure->box;
	struct image *image = image_create(&piece->pool, rect_size(canvas), error);

	for (int32_t y = box.y0; image && !rect_is_empty(box) && y < box.y1; y++) {
		uint32_t *row = &image->pixels[(size_t)(y - canvas.y0) * image->size.width];

		figure_sample(figure, box.x0, y, rect_width(box), row + (box.x0 - canvas.x0));
	}
	return image && piece_set_frame(piece, frame, image, error);
}

static bool copy_stamp(struct piece *piece, const struct stamp *stamp, struct error *error)
{
	const struct figure *figures = stamp->frames ? stamp->frames : &stamp->figure;
	bool ok = piece_start(piece, &stamp->tile->animation, rect_hull(piece->body, stamp->reach),
			      error);

	for (uint32_t i = 0; ok && i < piece_frame_count(piece); i++)
		ok = copy_figure(piece, i, &figures[i], error);
	return ok;
}

/* A stamp adds tiles and their sprites to the map, so it is placed in the map's pool. */
static void free_stamp(struct stamp *stamp, struct pool *pool)
{
	for (uint32_t i = 0; stamp->frames && i < stamp->tile->animation.count; i++)
		pool_free(pool, (void *)stamp->frames[i].warp);
	pool_free(pool, stamp->frames ? (void *)stamp->frames : (void *)stamp->figure.warp);
}

/* It lies as on a cell whose centre is in the pixel at (0, 0). */
static bool make_of_tile(struct piece *piece, const void *data, struct error *error)
{
	const struct tile_order *order = data;
	struct map *map = order->map;
	struct tile *tile = map_tile(map, order->gid, error);

	if (!tile)
		return false;

	struct size cell = grid_box(&map->grid);
	struct size size = tile->tileset->fills_cell ? map->grid.tile : rect_size(tile->source);
	struct offset foot = { -(cell.width / 2), cell.height - cell.height / 2 };
	struct placing placing = {
		.flags = order->gid & GID_FLAGS,
		.hexagonal = map->grid.layout == LAYOUT_HEXAGONAL,
		.tint = NO_TINT,
		.x = foot.x,
		.y = foot.y - size.height,
		.width = size.width,
		.height = size.height,
	};
	struct stamp stamp;

	piece->body = body_of(tile, &placing);
	piece->artwork.lag_x = cell.width % 2 * 0.5;
	piece->artwork.lag_y = cell.height % 2 * 0.5;

	bool ok = stamp_place(&stamp, &map->pool, tile, &placing, error) &&
		  copy_stamp(piece, &stamp, error);

	free_stamp(&stamp, &map->pool);
	return ok;
}

struct artwork *artwork_of_tile(struct studio *studio, struct map *map, uint64_t map_count,
				uint32_t gid, struct error *error)
{
	struct recipe recipe = { .kind = PIECE_TILE, .numbers = { map_count, gid } };
	struct artwork *artwork = studio_obtain(studio, &recipe, make_of_tile,
						&(struct tile_order){ map, gid }, error);

	/* It is the request that is wrong, not the map. */
	if (!artwork && error->code == ERROR_INVALID)
		error->code = ERROR_PARAMS;
	return artwork;
}
