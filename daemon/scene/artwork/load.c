/* The artworks that come from elsewhere: image files, and a map's tiles. */
#include <math.h>
#include <sys/stat.h>

#include "base/file.h"
#include "gfx/svg/svg.h"
#include "map/placed_tile.h"
#include "scene/artwork/cache.h"

#define MAX_FILE_MIB 64

static bool take_image(struct cache_entry *entry, const struct image *image, struct error *error)
{
	if (!image)
		return false;
	entry->body = rect_at(0, 0, image->size);
	return entry_start(entry, NULL, entry->body, error) &&
	       entry_set_frame(entry, 0, image, error);
}

/* An SVG is kept, to be drawn again at any size that is asked for. */
static struct image *load(struct cache_entry *entry, int32_t svg_side, struct error *error)
{
	const char *path = entry->key.texts[0];

	if (!svg_is_file(path))
		return image_load(&entry->pool, path, ARTWORK_MAX_SIDE, error);

	struct svg_file *file = pool_alloc(&entry->pool, 1, sizeof(*file), error);

	if (!file || !svg_file_load(file, &entry->pool, path, error))
		return NULL;
	entry->svg = file;
	return svg_draw_image(*file, &entry->pool, svg_side, ARTWORK_MAX_SIDE, error);
}

static bool build_from_file(struct cache_entry *entry, const void *args, struct error *error)
{
	return take_image(entry, load(entry, 0, error), error);
}

static bool build_from_svg(struct cache_entry *entry, const void *args, struct error *error)
{
	return take_image(entry,
			  svg_draw_image(*entry_of(entry->sources[0])->svg, &entry->pool,
					 (int32_t)entry->key.numbers[1], ARTWORK_MAX_SIDE, error),
			  error);
}

struct artwork *artwork_of_svg(struct artwork_request *request, struct artwork *source,
			       int32_t side, struct error *error)
{
	static const struct artwork_type type = { .build = build_from_svg };
	struct cache_key key = { &type, .numbers = { entry_of(source)->serial, (uint64_t)side } };

	return artwork_cache_obtain(
		request, &key,
		&(struct build_args){ "", .sources = { source }, .work = WORK_UNKNOWN }, error);
}

/* Each pixel is the mean of those under it, so a photo shrinks well and pixel art stays crisp. */
static uint32_t mean_under(const struct image *image, struct size size, int32_t x, int32_t y)
{
	struct size from = image->size;
	struct rect rect = { x * from.width / size.width, y * from.height / size.height,
			     (int32_t)ceil_div((int64_t)(x + 1) * from.width, size.width),
			     (int32_t)ceil_div((int64_t)(y + 1) * from.height, size.height) };
	uint64_t sums[4] = { 0 }, count = 0;
	uint32_t mean = 0;

	for (y = rect.y0; y < rect.y1; y++) {
		for (x = rect.x0; x < rect.x1; x++, count++) {
			for (int i = 0; i < 4; i++)
				sums[i] += image->pixels[(size_t)y * from.width + x] >> 8 * i & 255;
		}
	}
	for (int i = 0; count > 0 && i < 4; i++)
		mean |= (uint32_t)(sums[i] / count) << 8 * i;
	return mean;
}

static bool build_thumbnail(struct cache_entry *entry, const void *args, struct error *error)
{
	struct image *whole = load(entry, (int32_t)entry->key.numbers[0], error);

	if (!whole)
		return false;

	int32_t side = (int32_t)entry->key.numbers[0],
		longer = MAX(whole->size.width, whole->size.height);
	struct size size = { MAX(whole->size.width * side / longer, 1),
			     MAX(whole->size.height * side / longer, 1) };
	struct offset corner = anchored_corner(ANCHOR_CENTER, size);
	struct image *image = image_create(&entry->pool, size, error);

	for (int32_t i = 0; image && i < size.width * size.height; i++)
		image->pixels[i] = mean_under(whole, size, i % size.width, i / size.width);
	pool_free(&entry->pool, whole);
	return image && entry_start(entry, NULL, rect_at(corner.x, corner.y, size), error) &&
	       entry_set_frame(entry, 0, image, error);
}

static uint64_t nanoseconds(struct timespec time)
{
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static struct artwork *obtain_from_file(struct artwork_request *request,
					const struct artwork_type *type, const char *path,
					int32_t side, struct error *error)
{
	struct cache_entry *entry = hash_get(&request->held, (uintptr_t)path);
	struct stat status = { 0 };

	/* A file that keeps changing would otherwise never be ready. */
	if (entry && entry->key.numbers[0] == (uint64_t)side &&
	    (request->may_wait || !entry_is_building(entry)))
		return entry_result(entry, error);

	/* If this fails, reading the file says why. */
	stat(path, &status);
	if (status.st_size > MAX_FILE_MIB << 20)
		return fail_null(error, ERROR_LIMIT, "%s: an image file can be at most %d MiB",
				 path, MAX_FILE_MIB);

	struct cache_key key = {
		type,
		{ side, status.st_dev, status.st_ino, (uint64_t)status.st_size,
		  nanoseconds(status.st_mtim), nanoseconds(status.st_ctim) },
		{ path },
	};
	struct artwork *artwork = artwork_cache_obtain(
		request, &key, &(struct build_args){ "", .work = WORK_UNKNOWN }, error);

	entry = artwork_cache_find(request, &key);
	if (entry)
		artwork_request_hold(request, path, entry, NULL);
	return artwork;
}

struct artwork *artwork_of_file(struct artwork_request *request, const char *path,
				struct error *error)
{
	static const struct artwork_type type = { .build = build_from_file };

	return obtain_from_file(request, &type, path, 0, error);
}

struct artwork *artwork_of_thumbnail(struct artwork_request *request, const char *path,
				     int32_t side, struct error *error)
{
	static const struct artwork_type type = { .build = build_thumbnail };

	return obtain_from_file(request, &type, path, side, error);
}

struct tile_args {
	struct map *map;
	uint32_t gid;
};

/* The box that the tile is scaled into, after its flips and its tileset's offset. */
static struct rect body_of(const struct tile *tile, const struct tile_transform *transform)
{
	bool swapped = !transform->hexagonal && (transform->flags & GID_FLIP_DIAGONAL);
	struct size size = { (int32_t)(swapped ? transform->height : transform->width),
			     (int32_t)(swapped ? transform->width : transform->height) };
	double scale_x = transform->width / rect_width(tile->source);
	double scale_y = transform->height / rect_height(tile->source);

	if (tile->tileset->keeps_aspect)
		scale_x = scale_y = fmin(scale_x, scale_y);

	double left = transform->x + tile->tileset->offset.x * scale_x;
	double bottom = transform->y + transform->height + tile->tileset->offset.y * scale_y;

	return rect_at((int32_t)floor(left + 0.5), (int32_t)floor(bottom + 0.5) - size.height,
		       size);
}

static bool copy_sprite(struct cache_entry *entry, uint32_t frame,
			const struct placed_sprite *picture, struct error *error)
{
	struct rect canvas = entry->canvas, box = picture->box;
	struct image *image = image_create(&entry->pool, rect_size(canvas), error);

	for (int32_t y = box.y0; image && !rect_is_empty(box) && y < box.y1; y++) {
		uint32_t *row = &image->pixels[(size_t)(y - canvas.y0) * image->size.width];

		placed_sprite_sample(picture, box.x0, y, rect_width(box),
				     row + (box.x0 - canvas.x0));
	}
	return image && entry_set_frame(entry, frame, image, error);
}

static bool copy_frames(struct cache_entry *entry, const struct placed_tile *placed,
			struct error *error)
{
	const struct placed_sprite *sprites = placed->frames ? placed->frames : &placed->still;
	bool ok = entry_start(entry, &placed->tile->animation,
			      rect_hull(entry->body, placed->reach), error);

	for (uint32_t i = 0; ok && i < entry_frame_count(entry); i++)
		ok = copy_sprite(entry, i, &sprites[i], error);
	return ok;
}

/* Placing a tile adds sprites to the map, so it is placed in the map's pool. */
static void free_placed_tile(struct placed_tile *placed, struct pool *pool)
{
	for (uint32_t i = 0; placed->frames && i < placed->tile->animation.count; i++)
		pool_free(pool, (void *)placed->frames[i].warp);
	pool_free(pool, placed->frames ? (void *)placed->frames : (void *)placed->still.warp);
}

/* It lies as on a cell whose centre is in the pixel at (0, 0). */
static bool build_from_tile(struct cache_entry *entry, const void *data, struct error *error)
{
	const struct tile_args *args = data;
	struct map *map = args->map;
	struct tile *tile = map_tile(map, args->gid, error);

	if (!tile)
		return false;

	struct size cell = grid_box(&map->grid);
	struct size size = tile->tileset->fills_cell ? map->grid.tile : rect_size(tile->source);
	struct offset foot = { -(cell.width / 2), cell.height - cell.height / 2 };
	struct tile_transform transform = {
		.flags = args->gid & GID_FLAGS,
		.hexagonal = map->grid.layout == LAYOUT_HEXAGONAL,
		.tint = NO_TINT,
		.x = foot.x,
		.y = foot.y - size.height,
		.width = size.width,
		.height = size.height,
	};
	struct placed_tile placed;

	entry->body = body_of(tile, &transform);
	entry->is_tile = true;
	entry->artwork.lag_x = cell.width % 2 * 0.5;
	entry->artwork.lag_y = cell.height % 2 * 0.5;

	bool ok = placed_tile_init(&placed, &map->pool, tile, &transform, error) &&
		  copy_frames(entry, &placed, error);

	free_placed_tile(&placed, &map->pool);
	return ok;
}

struct artwork *artwork_of_tile(struct artwork_request *request, struct map *map, uint32_t gid,
				struct error *error)
{
	static const struct artwork_type type = { .build = build_from_tile };
	struct cache_key key = { &type, .numbers = { map->serial, gid } };
	struct artwork *artwork = artwork_cache_obtain(
		request, &key, &(struct build_args){ .bytes = &(struct tile_args){ map, gid } },
		error);

	/* It is the request that is wrong, not the map. */
	if (!artwork && error_is_about_file(error))
		error->code = ERROR_PARAMS;
	return artwork;
}
