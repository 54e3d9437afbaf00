/* The four kinds of layer. */
#include "map/tiled/elements.h"

#include "protocol/text.h"

/* With groups nested as deep as they can be, offsets still add up to no more than a map's extent.
 */
#define MAX_OFFSET (MAP_MAX_EXTENT / (double)READER_MAX_DEPTH)

static bool warn_of_effects(struct reader *reader, struct tag *tag, const char *name)
{
	const char *mode = tag_text(tag, "mode", "normal");
	bool parallax = tag_number(tag, "parallaxx", 1, -HUGE_VAL, HUGE_VAL) != 1 ||
			tag_number(tag, "parallaxy", 1, -HUGE_VAL, HUGE_VAL) != 1;

	if (parallax && !reader_warn(reader, "layer \"%s\": parallax is ignored", name))
		return false;
	if (tag_color(tag, "tintcolor", UINT32_MAX) != UINT32_MAX &&
	    !reader_warn(reader, "layer \"%s\": the tint is ignored", name))
		return false;
	return text_is(mode, "normal") ||
	       reader_warn(reader, "layer \"%s\": blend mode %.40s is drawn as normal", name, mode);
}

static bool open_layer(struct reader *reader, struct tag *tag, enum layer_kind kind)
{
	struct scope *scope = reader->scope;
	struct layer *layer =
		map_add_layer(reader->map, kind, tag_text(tag, "name", ""), reader->error);

	if (!layer)
		return false;
	layer->group = scope->layer;
	layer->id = tag_integer(tag, "id", 0, 0, INT32_MAX / 2);
	layer->visible = tag_bool(tag, "visible", true);
	layer->opacity = tag_number(tag, "opacity", 1, 0, 1);
	layer->offset_x = tag_number(tag, "offsetx", 0, -MAX_OFFSET, MAX_OFFSET);
	layer->offset_y = tag_number(tag, "offsety", 0, -MAX_OFFSET, MAX_OFFSET);
	scope->layer = layer;
	scope->properties_home = &layer->properties;
	return warn_of_effects(reader, tag, layer->name);
}

bool open_tile_layer(struct reader *reader, struct tag *tag)
{
	const struct grid *grid = &reader->map->grid;
	int32_t col = tag_integer(tag, "x", 0, -MAP_MAX_EXTENT, MAP_MAX_EXTENT);
	int32_t row = tag_integer(tag, "y", 0, -MAP_MAX_EXTENT, MAP_MAX_EXTENT);
	int32_t cols = tag_integer(tag, "width", grid->cols, 0, MAP_MAX_EXTENT);
	int32_t rows = tag_integer(tag, "height", grid->rows, 0, MAP_MAX_EXTENT);

	reader->scope->area = rect_at(col, row, (struct size){ cols, rows });
	return open_layer(reader, tag, LAYER_TILE);
}

bool open_object_layer(struct reader *reader, struct tag *tag)
{
	return open_layer(reader, tag, LAYER_OBJECT) &&
	       reader_warn(reader, "layer \"%s\": object layers are left out",
			   reader->scope->layer->name);
}

bool open_image_layer(struct reader *reader, struct tag *tag)
{
	return open_layer(reader, tag, LAYER_IMAGE) &&
	       reader_warn(reader, "layer \"%s\": image layers are left out",
			   reader->scope->layer->name);
}

bool open_group(struct reader *reader, struct tag *tag)
{
	return open_layer(reader, tag, LAYER_GROUP);
}
