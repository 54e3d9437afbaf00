/* The four kinds of layer. */
#include <string.h>

#include "map/formats/tiled/elements.h"
#include "protocol/text.h"

/* Even with groups nested to the limit, the sum of the offsets stays within a map's extent. */
#define MAX_OFFSET (GRID_MAX_EXTENT / (double)READER_MAX_DEPTH)

static bool warn_of_effects(struct reader *reader, struct tag *tag, const char *name)
{
	const char *mode = tag_text(tag, "mode", "normal");
	bool parallax = tag_number(tag, "parallaxx", 1, -HUGE_VAL, HUGE_VAL) != 1 ||
			tag_number(tag, "parallaxy", 1, -HUGE_VAL, HUGE_VAL) != 1;

	if (parallax && !reader_warn(reader, "layer \"%s\": parallax is ignored", name))
		return false;
	return text_is(mode, "normal") ||
	       reader_warn(reader, "layer \"%s\": blend mode %.40s is drawn as normal", name, mode);
}

/* Tiled ignores a tint that has no "#". */
static bool read_tint(struct reader *reader, struct tag *tag, struct layer *layer)
{
	layer->tint = tag_color(tag, "tintcolor", NO_TINT);
	if (layer->tint == NO_TINT || strchr(tag_text(tag, "tintcolor", ""), '#'))
		return true;
	layer->tint = NO_TINT;
	return reader_warn(reader, "layer \"%s\": a tintcolor with no # is ignored, as in Tiled",
			   layer->name);
}

static bool open_layer(struct reader *reader, struct tag *tag, const struct layer_kind *kind)
{
	struct scope *scope = reader->scope;
	struct layer *layer =
		map_add_layer(reader->map, kind, tag_text(tag, "name", ""), reader->error);

	if (!layer)
		return false;
	layer->group = scope->subject.layer;
	layer->id = tag_integer(tag, "id", 0, 0, MAP_MAX_ID);
	layer->visible = tag_bool(tag, "visible", true);
	layer->opacity = tag_number(tag, "opacity", 1, 0, 1);
	layer->offset.x = tag_number(tag, "offsetx", 0, -MAX_OFFSET, MAX_OFFSET);
	layer->offset.y = tag_number(tag, "offsety", 0, -MAX_OFFSET, MAX_OFFSET);
	scope->subject.layer = layer;
	scope->properties_home = &layer->properties;
	return read_tint(reader, tag, layer) && warn_of_effects(reader, tag, layer->name) &&
	       tag->ok && reader_keep_text(reader, tag, "class", &layer->class_name) &&
	       find_class_defaults(reader, layer->class_name, USE_AS_LAYER, &layer->defaults);
}

bool open_tile_layer(struct reader *reader, struct tag *tag)
{
	const struct grid *grid = &reader->map->grid;

	reader->scope->subject.area = tag_cells(tag, grid->cols, grid->rows);
	return open_layer(reader, tag, &tile_layer);
}

bool open_object_layer(struct reader *reader, struct tag *tag)
{
	static const char *const orders[] = { "topdown", "index", NULL };

	if (!open_layer(reader, tag, &object_layer))
		return false;
	reader->scope->subject.layer->objects.in_file_order = tag_choice(tag, "draworder", orders);
	return true;
}

bool open_image_layer(struct reader *reader, struct tag *tag)
{
	if (!open_layer(reader, tag, &image_layer))
		return false;

	struct layer *layer = reader->scope->subject.layer;

	layer->repeats_x = tag_bool(tag, "repeatx", false);
	layer->repeats_y = tag_bool(tag, "repeaty", false);
	/* Before Tiled 0.15 these were the offset. Tiled ignores them in JSON. */
	if (!reader->file->is_json && !tag_text(tag, "offsetx", NULL)) {
		layer->offset.x = tag_number(tag, "x", 0, -MAX_OFFSET, MAX_OFFSET);
		layer->offset.y = tag_number(tag, "y", 0, -MAX_OFFSET, MAX_OFFSET);
	}
	return true;
}

bool open_group(struct reader *reader, struct tag *tag)
{
	return open_layer(reader, tag, &group_layer);
}
