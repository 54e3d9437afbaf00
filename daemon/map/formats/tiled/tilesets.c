/* Tilesets, embedded or in a file of their own, and their tiles. */
#include "map/formats/tiled/elements.h"
#include "protocol/text.h"

#define MAX_ID ((int32_t)~GID_FLAGS)

/* If the file cannot be used, an empty tileset takes its gids, as in Tiled. */
static struct tileset *include_tileset(struct reader *reader, const char *source)
{
	struct tileset *tileset = reader_include(reader, source, ELEMENT_TILESET_FILE);
	const struct missing *missing;

	if (tileset || !reader_leave_out(reader, "a tileset", &missing))
		return tileset;
	tileset = tileset_create(&reader->map->pool, source, reader->error);
	if (tileset) {
		tileset->missing = missing;
		tileset->tile_size = reader->map->grid.tile;
	}
	return tileset;
}

static struct numbering open_numbering(struct reader *reader, struct tag *tag)
{
	struct numbering numbering = { (uint32_t)tag_integer(tag, "firstgid", REQUIRED, 1, MAX_ID),
				       NULL };
	const char *source = tag_text(tag, "source", "");

	if (tag->ok && *source) {
		reader->scope->element = ELEMENT_LEAF;
		numbering.tileset = include_tileset(reader, source);
	} else if (tag->ok && open_tileset(reader, tag)) {
		numbering.tileset = reader->scope->subject.tileset;
	}
	return numbering;
}

bool open_map_tileset(struct reader *reader, struct tag *tag)
{
	struct numbering numbering = open_numbering(reader, tag);

	return numbering.tileset &&
	       map_use_tileset(reader->map, numbering.tileset, numbering.first_gid, reader->error);
}

/* A template has gids of its own. */
bool open_template_tileset(struct reader *reader, struct tag *tag)
{
	struct numbering numbering = open_numbering(reader, tag);

	reader->scope[-1].subject.template_tiles = numbering;
	reader->product = NULL;
	return numbering.tileset != NULL;
}

static struct alignment read_alignment(struct tag *tag)
{
	static const char *const names[] = { "unspecified", "topleft",	   "top",   "topright",
					     "left",	    "center",	   "right", "bottomleft",
					     "bottom",	    "bottomright", NULL };
	int place = tag_choice(tag, "objectalignment", names) - 1;

	return (struct alignment){ place >= 0, (int8_t)(place % 3), (int8_t)(place / 3) };
}

bool open_tileset(struct reader *reader, struct tag *tag)
{
	static const char *const render_sizes[] = { "tile", "grid", NULL };
	static const char *const fill_modes[] = { "stretch", "preserve-aspect-fit", NULL };
	struct tileset *tileset =
		tileset_create(&reader->map->pool, tag_text(tag, "name", ""), reader->error);

	if (!tileset)
		return false;
	reader->scope->subject = (struct subject){ .tileset = tileset };
	tileset->tile_size.width = tag_integer(tag, "tilewidth", 0, 0, IMAGE_MAX_SIDE);
	tileset->tile_size.height = tag_integer(tag, "tileheight", 0, 0, IMAGE_MAX_SIDE);
	tileset->margin = tag_integer(tag, "margin", 0, 0, IMAGE_MAX_SIDE);
	tileset->spacing = tag_integer(tag, "spacing", 0, 0, IMAGE_MAX_SIDE);
	tileset->alignment = read_alignment(tag);
	tileset->fills_cell = tag_choice(tag, "tilerendersize", render_sizes);
	tileset->keeps_aspect = tag_choice(tag, "fillmode", fill_modes);
	return true;
}

/* An element that only names a file has become a leaf. */
bool close_tileset(struct reader *reader)
{
	return reader->scope->element != ELEMENT_TILESET ||
	       drop_missing_frames(reader, reader->scope->subject.tileset);
}

bool close_tileset_file(struct reader *reader)
{
	reader->product = reader->scope->subject.tileset;
	return close_tileset(reader);
}

bool open_tileset_grid(struct reader *reader, struct tag *tag)
{
	struct size *size = &reader->scope->subject.tileset->isometric_grid;

	if (text_is(tag_text(tag, "orientation", ""), "isometric")) {
		size->width = tag_integer(tag, "width", 0, 0, IMAGE_MAX_SIDE);
		size->height = tag_integer(tag, "height", 0, 0, IMAGE_MAX_SIDE);
	}
	return true;
}

bool open_tile_offset(struct reader *reader, struct tag *tag)
{
	struct offset *offset = &reader->scope->subject.tileset->offset;

	offset->x = tag_integer(tag, "x", 0, -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
	offset->y = tag_integer(tag, "y", 0, -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
	return true;
}

/* Only Tiled 1.9 wrote "class" instead of "type". */
bool open_tile(struct reader *reader, struct tag *tag)
{
	struct subject *subject = &reader->scope->subject;
	uint32_t id = (uint32_t)tag_integer(tag, "id", REQUIRED, 0, MAX_ID);
	struct tile *tile = tileset_tile(subject->tileset, &reader->map->pool, id, reader->error);

	if (!tile)
		return false;
	subject->tile = tile;
	subject->area.x0 = tag_integer(tag, "x", 0, 0, IMAGE_MAX_SIDE);
	subject->area.y0 = tag_integer(tag, "y", 0, 0, IMAGE_MAX_SIDE);
	subject->area.x1 = subject->area.x0 + tag_integer(tag, "width", 0, 0, IMAGE_MAX_SIDE);
	subject->area.y1 = subject->area.y0 + tag_integer(tag, "height", 0, 0, IMAGE_MAX_SIDE);
	reader->scope->properties_home = &tile->properties;
	return tag->ok && reader_keep_text(reader, tag, "type", &tile->class_name) &&
	       reader_keep_text(reader, tag, "class", &tile->class_name) &&
	       find_class_defaults(reader, tile->class_name, USE_AS_TILE, &tile->defaults);
}

/* Before Tiled 1.1 this group could have properties. They are the tile's, under its own. */
bool open_tile_shapes(struct reader *reader, struct tag *tag)
{
	reader->scope->properties_home = &reader->scope->subject.tile->properties;
	return true;
}
