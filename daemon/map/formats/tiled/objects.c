/* Objects, their shapes and text, and the templates that they start from. */
#include <stdlib.h>
#include <string.h>

#include "map/formats/tiled/elements.h"
#include "protocol/text.h"

#define MAX_TEXT 65536
#define MAX_PIXEL_SIZE 4096

static enum element parent_of(const struct reader *reader)
{
	return reader->scope[-1].element;
}

static bool is_in_shown_layer(const struct reader *reader)
{
	return parent_of(reader) == ELEMENT_OBJECT_LAYER &&
	       layer_alpha(reader->scope->subject.layer) > 0;
}

static bool start_from_template(struct reader *reader, struct tag *tag, struct object *object)
{
	const char *source = tag_text(tag, "template", "");

	*object = (struct object){ .name = "", .class_name = "", .visible = true, .opacity = 1 };
	if (!*source)
		return true;

	const struct object *model = reader_include(reader, source, ELEMENT_TEMPLATE_FILE);

	if (model) {
		*object = *model;
		return true;
	}
	/* Any instance of a template may be seen, so a template's own template is always needed. */
	if (parent_of(reader) == ELEMENT_TEMPLATE ||
	    (is_in_shown_layer(reader) && tag_bool(tag, "visible", true)))
		return false;
	return tag->ok && reader_leave_out(reader, "a hidden object's template", NULL);
}

static void set_shape(struct object *object, enum object_shape shape)
{
	object->shape = shape;
	object->vertex_count = 0;
}

static bool read_tile(struct reader *reader, struct tag *tag, struct object *object)
{
	uint32_t gid = tag_gid(tag);

	if (!(gid & ~GID_FLAGS))
		return tag->ok;
	set_shape(object, SHAPE_TILE);
	object->flags = gid & GID_FLAGS;
	/* A tileset has no gids, so a tile cannot be another tile's shape. */
	if (parent_of(reader) == ELEMENT_TILE_SHAPES)
		return true;

	struct numbering numbering = parent_of(reader) == ELEMENT_TEMPLATE
					     ? reader->scope->subject.template_tiles
					     : map_numbering(reader->map, gid);

	object->tile = numbering_find(numbering, &reader->map->pool, gid, reader->error);
	return object->tile != NULL;
}

static bool check_picture(struct reader *reader, struct tag *tag, const struct object *object)
{
	bool is_seen = object->visible && object->opacity > 0 && is_in_shown_layer(reader);

	if (!object->tile || parent_of(reader) != ELEMENT_OBJECT_LAYER ||
	    map_check_picture(reader->map, object->tile, is_seen, reader->error))
		return true;
	if (tag_gid(tag))
		error_locate(reader->error, "gid %u", tag_gid(tag) & ~GID_FLAGS);
	return false;
}

/* An instance's size counts only if it has both sides. */
static void read_size(struct tag *tag, struct object *object)
{
	double width = tag_number(tag, "width", 0, -OBJECT_MAX_SIDE, OBJECT_MAX_SIDE);
	double height = tag_number(tag, "height", 0, -OBJECT_MAX_SIDE, OBJECT_MAX_SIDE);

	if ((width > 0 && height > 0) || !*tag_text(tag, "template", "")) {
		object->width = width;
		object->height = height;
	}
}

bool open_object(struct reader *reader, struct tag *tag)
{
	struct object *object = pool_alloc(&reader->map->pool, 1, sizeof(*object), reader->error);

	if (!object || !start_from_template(reader, tag, object))
		return false;
	reader->scope->subject.object = object;
	reader->scope->properties_home = &object->properties;
	object->id = tag_integer(tag, "id", 0, 0, MAP_MAX_ID);
	object->x = tag_number(tag, "x", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
	object->y = tag_number(tag, "y", 0, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
	object->degrees = tag_number(tag, "rotation", object->degrees, -1e9, 1e9);
	object->opacity = tag_number(tag, "opacity", object->opacity, 0, 1);
	object->visible = tag_bool(tag, "visible", object->visible);
	read_size(tag, object);
	return read_tile(reader, tag, object) && check_picture(reader, tag, object) &&
	       reader_keep_text(reader, tag, "name", &object->name) &&
	       reader_keep_text(reader, tag, "type", &object->class_name) &&
	       reader_keep_text(reader, tag, "class", &object->class_name);
}

bool close_object(struct reader *reader)
{
	const struct subject *subject = &reader->scope->subject;
	struct object *object = subject->object;
	struct map *map = reader->map;

	if (object->tile && object->tile->class_name && !*object->class_name) {
		object->class_name = object->tile->class_name;
		object->defaults = object->tile->defaults;
	}
	if (!find_class_defaults(reader, object->class_name, USE_AS_OBJECT, &object->defaults))
		return false;
	object->layer = subject->layer;
	if (object_place(object, &map->grid, &map->pool, &reader->text_context, reader->error) &&
	    object_index_add(&subject->layer->objects, &map->pool, object, reader->error))
		return reader_may_go_on(reader);
	error_locate(reader->error, "object %d", object->id);
	return false;
}

bool close_template_object(struct reader *reader)
{
	reader->product = reader->scope->subject.object;
	return true;
}

bool close_tile_shape(struct reader *reader)
{
	const struct subject *subject = &reader->scope->subject;

	return subject->object->shape == SHAPE_TILE ||
	       object_attach_to_tile(subject->object, subject->tile, reader->error);
}

/* The element's name is the shape. As in Tiled, a tile object stays a tile object. */
bool open_shape(struct reader *reader, struct tag *tag)
{
	struct object *object = reader->scope->subject.object;
	enum object_shape shape = SHAPE_RECTANGLE;

	while (strcmp(shape_name(shape), tag->name) != 0)
		shape++;
	if (!object->tile)
		set_shape(object, shape);
	return true;
}

static bool read_coordinate(const char **text, const char *ends, double *coordinate)
{
	char *end;

	*coordinate = strtod(*text, &end);

	bool ok = end != *text && strchr(ends, *end) && fabs(*coordinate) <= GRID_MAX_EXTENT;

	*text = *end ? end + 1 : end;
	return ok;
}

bool open_polygon(struct reader *reader, struct tag *tag)
{
	struct object *object = reader->scope->subject.object;
	const char *text = tag_text(tag, "points", "");
	size_t count = 0;

	for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
		count++;

	struct vertex *vertices =
		pool_alloc(&reader->map->pool, count, sizeof(*vertices), reader->error);
	bool ok = true;

	if (!vertices)
		return false;
	for (size_t i = 0; ok && i < count; i++)
		ok = read_coordinate(&text, ",", &vertices[i].x) &&
		     read_coordinate(&text, " \t\r\n", &vertices[i].y);
	if (!ok || !text_is(text, ""))
		return fail(reader->error, ERROR_INVALID,
			    "%s points must be pairs such as \"0,0 32,16\", within %d pixels",
			    tag->name, GRID_MAX_EXTENT);
	open_shape(reader, tag);
	object->vertices = vertices;
	object->vertex_count = object->tile ? 0 : count;
	return true;
}

bool open_text(struct reader *reader, struct tag *tag)
{
	static const char *const across[] = { "left", "center", "right", "justify", NULL };
	static const char *const down[] = { "top", "center", "bottom", NULL };
	struct subject *subject = &reader->scope->subject;
	struct text_style *style = pool_alloc(&reader->map->pool, 1, sizeof(*style), reader->error);

	if (!style)
		return false;
	style->family = "sans-serif";
	style->pixel_size = tag_integer(tag, "pixelsize", 16, 1, MAX_PIXEL_SIZE);
	style->color = tag_color(tag, "color", 0xff000000);
	style->bold = tag_bool(tag, "bold", false);
	style->italic = tag_bool(tag, "italic", false);
	style->underline = tag_bool(tag, "underline", false);
	style->strikeout = tag_bool(tag, "strikeout", false);
	style->kerning = tag_bool(tag, "kerning", true);
	style->wrap = tag_bool(tag, "wrap", false);
	style->across = (enum text_align)tag_choice(tag, "halign", across);
	style->down = (enum text_align)tag_choice(tag, "valign", down);
	subject->object->style = subject->style = style;
	return open_shape(reader, tag) &&
	       reader_keep_text(reader, tag, "fontfamily", &style->family);
}

bool close_text(struct reader *reader)
{
	struct text_style *style = reader->scope->subject.style;

	if (reader->text_length > MAX_TEXT)
		return fail(reader->error, ERROR_LIMIT, "a text is longer than %d bytes", MAX_TEXT);
	style->text = pool_strdup(&reader->map->pool, reader_collected(reader), reader->error);
	return style->text != NULL;
}
