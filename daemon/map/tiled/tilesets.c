/* Tilesets, embedded or in a file of their own, and their tiles. */
#include "map/file.h"
#include "map/tiled/elements.h"

#define MAX_ID ((int32_t)~GID_FLAGS)

bool open_map_tileset(struct reader *reader, struct tag *tag)
{
	const char *source = tag_text(tag, "source", "");
	char path[PATH_MAX];

	reader->scope->first_gid = (uint32_t)tag_integer(tag, "firstgid", REQUIRED, 1, MAX_ID);
	if (!*source)
		return open_tileset(reader, tag);
	reader->scope->element = ELEMENT_LEAF;
	return tag->ok && file_resolve(reader->path, source, path, reader->error) &&
	       reader_include(reader, path, ELEMENT_TILESET_FILE);
}

bool open_tileset(struct reader *reader, struct tag *tag)
{
	static const char *const render_sizes[] = { "tile", "grid", NULL };
	struct tileset *tileset = map_add_tileset(reader->map, tag_text(tag, "name", ""),
						  reader->scope->first_gid, reader->error);

	if (!tileset)
		return false;
	reader->scope->tileset = tileset;
	tileset->tile_size.width = tag_integer(tag, "tilewidth", 0, 0, IMAGE_MAX_SIDE);
	tileset->tile_size.height = tag_integer(tag, "tileheight", 0, 0, IMAGE_MAX_SIDE);
	tileset->margin = tag_integer(tag, "margin", 0, 0, IMAGE_MAX_SIDE);
	tileset->spacing = tag_integer(tag, "spacing", 0, 0, IMAGE_MAX_SIDE);
	return !tag_choice(tag, "tilerendersize", render_sizes) ||
	       reader_warn(reader, "tileset \"%s\": tiles are not scaled to the grid",
			   tileset->name);
}

bool open_tile_offset(struct reader *reader, struct tag *tag)
{
	struct offset *offset = &reader->scope->tileset->offset;

	offset->x = tag_integer(tag, "x", 0, -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
	offset->y = tag_integer(tag, "y", 0, -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
	return true;
}

bool open_tile(struct reader *reader, struct tag *tag)
{
	struct scope *scope = reader->scope;
	uint32_t id = (uint32_t)tag_integer(tag, "id", REQUIRED, 0, MAX_ID);

	scope->tile = tileset_tile(scope->tileset, &reader->map->pool, id, reader->error);
	if (!scope->tile)
		return false;
	scope->properties_home = &scope->tile->properties;
	return !tag_text(tag, "width", NULL) ||
	       reader_warn(reader, "tileset \"%s\": tiles show all of their image, not a part",
			   scope->tileset->name);
}

bool open_animation(struct reader *reader, struct tag *tag)
{
	return reader_warn(reader, "tileset \"%s\": tiles are not animated",
			   reader->scope->tileset->name);
}
