/* A picture as a map, for sites that have only a floor plan. */
#include <string.h>

#include "map/formats/load.h"

#define CELL_SIDE 32

/* The flips that make a photograph upright, indexed by its Exif orientation. */
static const uint32_t uprighting[] = {
	[2] = GID_FLIP_X,
	[3] = GID_FLIP_X | GID_FLIP_Y,
	[4] = GID_FLIP_Y,
	[5] = GID_FLIP_DIAGONAL,
	[6] = GID_FLIP_DIAGONAL | GID_FLIP_X,
	[7] = GID_FLIP_DIAGONAL | GID_FLIP_X | GID_FLIP_Y,
	[8] = GID_FLIP_DIAGONAL | GID_FLIP_Y,
};

static bool build(struct map *map, struct image *image, uint32_t flips, int32_t side,
		  struct error *error)
{
	struct layer *layer = map_add_layer(map, &image_layer, "image", error);

	if (!layer || !placed_tile_init_image(&layer->picture, &map->pool, image, flips, NO_TINT,
					      (struct offset){ 0, 0 }, error))
		return false;
	if (flips)
		pool_free(&map->pool, image);

	struct size size = layer->picture.still.sprite->size;

	map->grid = (struct grid){
		.layout = LAYOUT_ORTHOGONAL,
		.tile = { side, side },
		.cols = (int32_t)ceil_div(size.width, side),
		.rows = (int32_t)ceil_div(size.height, side),
	};
	return true;
}

bool image_map_read(struct map *map, int32_t cell_size, struct error *error)
{
	const char *format = image_format_of(map->path);
	int orientation;
	struct image *image =
		image_load_oriented(&map->pool, map->path, IMAGE_MAX_SIDE, &orientation, error);

	/* What is too large to hold can be shown as a pyramid. */
	if (!image && (error->code == ERROR_LIMIT || (format && strcmp(format, "TIFF") == 0))) {
		struct error cause = *error;

		error_set(
			error, cause.code,
			"%.850s; `vips dzsave FILE scan` makes a scan.dzi, which loads at any size",
			cause.message);
	}
	if (!image)
		return false;
	if (build(map, image, uprighting[orientation], cell_size > 0 ? cell_size : CELL_SIDE,
		  error))
		return true;
	error_locate(error, "%s", map->path);
	return false;
}
