/* The image element, of a tileset, a tile or a layer: a file, or one embedded as base64. */
#include <string.h>

#include "base/file.h"
#include "map/formats/tiled/elements.h"
#include "protocol/base64.h"

static struct image *with_key_color(struct image *image, uint32_t transparent)
{
	if (image && transparent)
		image_clear_color(image, transparent);
	return image;
}

/* Tiled can draw a whole map and cut the picture into tiles. */
static bool is_map(const char *path)
{
	char head[1024] = "";

	file_peek(path, head, sizeof(head) - 1, NULL);
	return strstr(head, "<map") || strstr(head, "\"layers\"") ||
	       strstr(head, "\"orientation\"");
}

static void *load_file(struct reader *reader, const char *path, uint64_t transparent)
{
	struct image *image = image_load(&reader->map->pool, path, IMAGE_MAX_SIDE, reader->error);

	if (!image && reader->error->code == ERROR_INVALID && is_map(path))
		error_set(reader->error, ERROR_INVALID,
			  "%s: a Tiled map cannot be used as an image; export it as a PNG", path);
	return with_key_color(image, (uint32_t)transparent);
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
	struct rect whole = rect_at(0, 0, image->size);
	struct rect part =
		rect_is_empty(subject->area) ? whole : rect_intersection(whole, subject->area);

	if (rect_is_empty(part))
		return fail(reader->error, ERROR_INVALID, "tile %u lies outside its image of %dx%d",
			    subject->tile->id, image->size.width, image->size.height);
	subject->tile->image = image;
	subject->tile->source = part;
	return true;
}

static bool give_to_tileset(struct reader *reader, const struct image *image)
{
	struct tileset *tileset = reader->scope->subject.tileset;

	if (tileset->tile_size.width == 0 || tileset->tile_size.height == 0)
		return fail(reader->error, ERROR_INVALID,
			    "tileset \"%s\" needs a tilewidth and a tileheight above 0",
			    tileset->name);
	tileset->sheet = image;
	return true;
}

/* The image is NULL if it could not be loaded. Whether a tile is seen is only known later. */
static bool give(struct reader *reader, const struct image *image)
{
	const struct subject *subject = &reader->scope->subject;

	if (subject->tile)
		return (image && give_to_tile(reader, image)) ||
		       reader_leave_out(reader, "a tile's image", &subject->tile->missing);
	if (subject->tileset)
		return (image && give_to_tileset(reader, image)) ||
		       reader_leave_out(reader, "a tileset's image", &subject->tileset->missing);
	if (image)
		return layer_set_image(subject->layer, &reader->map->pool, image, reader->error);
	return layer_alpha(subject->layer) == 0 &&
	       reader_leave_out(reader, "a hidden layer's image", NULL);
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
