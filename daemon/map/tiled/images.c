/* The image element. */
#include "map/file.h"
#include "map/tiled/elements.h"

static const struct image *load(struct reader *reader, const char *path, uint32_t transparent)
{
	size_t size;
	uint8_t *bytes = file_load(&reader->scratch, path, &size, reader->error);

	if (!bytes)
		return NULL;

	struct image *image = image_decode(&reader->map->pool, bytes, size, reader->error);

	pool_free(&reader->scratch, bytes);
	if (!image)
		error_locate(reader->error, "%s", path);
	else if (transparent)
		image_clear_color(image, transparent);
	return image;
}

static bool attach(struct reader *reader, const struct image *image)
{
	struct tileset *tileset = reader->scope->tileset;

	if (reader->scope->tile) {
		tile_set_image(reader->scope->tile, image);
		return true;
	}
	if (tileset->tile_size.width == 0 || tileset->tile_size.height == 0)
		return fail(reader->error, ERROR_INVALID,
			    "tileset \"%s\" needs a tilewidth and a tileheight above 0",
			    tileset->name);
	tileset->sheet = image;
	return true;
}

bool open_image(struct reader *reader, struct tag *tag)
{
	const char *source = tag_text(tag, "source", "");
	uint32_t transparent = tag_color(tag, "trans", 0);
	char path[PATH_MAX];

	if (!*source)
		return fail(reader->error, ERROR_INVALID, "embedded images are not supported");
	if (!tag->ok || !reader_may_go_on(reader) ||
	    !file_resolve(reader->path, source, path, reader->error))
		return false;

	const struct image *image = load(reader, path, transparent);

	return image && attach(reader, image);
}
