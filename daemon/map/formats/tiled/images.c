/* The image element, of a tileset, a tile or a layer: a file, or one embedded as base64. */
#include <string.h>

#include "map/formats/tiled/elements.h"
#include "protocol/base64.h"

static struct image *with_key_color(struct image *image, uint32_t transparent)
{
	if (image && transparent)
		image_clear_color(image, transparent);
	return image;
}

static void *load_file(struct reader *reader, const char *path, uint64_t transparent)
{
	return with_key_color(image_load(&reader->map->pool, path, IMAGE_MAX_SIDE, reader->error),
			      (uint32_t)transparent);
}

static struct image *load_embedded(struct reader *reader, const char *text)
{
	size_t length = strlen(text), size;
	uint8_t *bytes = pool_alloc(&reader->scratch, length, 1, reader->error);

	if (!bytes)
		return NULL;
	if (!base64_decode(&(struct base64_decoder){ 0 }, text, length, bytes, &size))
		return fail_null(reader->error, ERROR_INVALID, "the embedded image is not base64");

	struct image *image = image_decode(&reader->map->pool,
					   &(struct image_file){ .bytes = bytes, .size = size },
					   IMAGE_MAX_SIDE, reader->error);

	pool_free(&reader->scratch, bytes);
	if (!image)
		error_locate(reader->error, "the embedded image");
	return with_key_color(image, reader->scope->subject.transparent);
}

static bool give_to_tile(struct reader *reader, const struct image *image)
{
	const struct subject *subject = &reader->scope->subject;
	struct tile *tile = subject->tile;

	tile_set_image(tile, image);
	if (rect_is_empty(subject->area))
		return true;
	tile->source = rect_intersection(tile->source, subject->area);
	return !rect_is_empty(tile->source) ||
	       fail(reader->error, ERROR_INVALID, "tile %u lies outside its image of %dx%d",
		    tile->id, image->size.width, image->size.height);
}

static bool give_to_tileset(struct reader *reader, const struct image *image)
{
	struct tileset *tileset = reader->scope->subject.tileset;

	tileset->sheet = image;
	return (tileset->tile_size.width > 0 && tileset->tile_size.height > 0) ||
	       fail(reader->error, ERROR_INVALID,
		    "tileset \"%s\" needs a tilewidth and a tileheight above 0", tileset->name);
}

static bool give(struct reader *reader, const struct image *image)
{
	const struct subject *subject = &reader->scope->subject;

	if (!image)
		return false;
	if (subject->tileset)
		return subject->tile ? give_to_tile(reader, image) : give_to_tileset(reader, image);
	return layer_set_image(subject->layer, &reader->map->pool, image, reader->error);
}

bool open_image(struct reader *reader, struct tag *tag)
{
	const char *source = tag_text(tag, "source", "");
	const char *payload = strstr(source, ";base64,");
	/* Tiled clears no colour from a collection's tiles. */
	uint32_t transparent = reader->scope->subject.tile ? 0 : tag_color(tag, "trans", 0);

	reader->scope->subject.transparent = transparent;
	if (!tag->ok || !*source)
		return tag->ok;
	if (payload && strncmp(source, "data:", strlen("data:")) == 0)
		return give(reader, load_embedded(reader, payload + strlen(";base64,")));
	return give(reader, reader_share(reader, source, transparent, load_file));
}

bool close_image_data(struct reader *reader)
{
	return give(reader, load_embedded(reader, reader_collected(reader)));
}
