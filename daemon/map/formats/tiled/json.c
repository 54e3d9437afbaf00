/*
 * The JSON syntax: TMJ, TSJ and TJ. It has the same content as TMX, so this file only walks the
 * tree and gives the reader the matching TMX elements. Scalar members become attributes.
 */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "map/formats/tiled/elements.h"
#include "map/formats/tiled/json_layer_data.h"
#include "protocol/text.h"

#define MAX_ATTRIBUTES 48

struct attributes {
	size_t count;
	const char *pairs[2 * MAX_ATTRIBUTES + 1];
	char numbers[MAX_ATTRIBUTES][32];
};

typedef bool emitter(struct reader *reader, json_t *value);

/* Names in any letter case, as for XML. */
static json_t *member(json_t *object, const char *wanted)
{
	json_t *value = json_object_get(object, wanted);
	const char *name;

	if (value)
		return json_is_null(value) ? NULL : value;
	json_object_foreach(object, name, value) {
		if (strcasecmp(name, wanted) == 0 && !json_is_null(value))
			return value;
	}
	return NULL;
}

static void add_text(struct attributes *attributes, const char *name, const char *text)
{
	if (!text || attributes->count == MAX_ATTRIBUTES)
		return;
	attributes->pairs[2 * attributes->count] = name;
	attributes->pairs[2 * attributes->count + 1] = text;
	attributes->pairs[2 * ++attributes->count] = NULL;
}

/* A list or an object gets a placeholder, so that an error can name it where a number belongs. */
static void add_value(struct attributes *attributes, const char *name, const json_t *value)
{
	char *number = attributes->numbers[attributes->count % MAX_ATTRIBUTES];

	if (!value || json_is_null(value) || attributes->count == MAX_ATTRIBUTES)
		return;
	if (json_is_number(value))
		snprintf(number, sizeof(*attributes->numbers), "%.17g", json_number_value(value));
	add_text(attributes, name,
		 json_is_number(value)	  ? number
		 : json_is_boolean(value) ? json_is_true(value) ? "true" : "false"
		 : json_is_string(value)  ? json_string_value(value)
		 : json_is_array(value)	  ? "[...]"
					  : "{...}");
}

/* The given attributes come before the object's members, and so override them. */
static bool open_with(struct reader *reader, const char *element, json_t *object,
		      const char *given_name, const char *given_value)
{
	struct attributes attributes;
	const char *name;
	json_t *value;

	if (!json_is_object(object))
		return fail(reader->error, ERROR_INVALID, "%s must be an object", element);
	if (json_object_size(object) >= MAX_ATTRIBUTES)
		return fail(reader->error, ERROR_LIMIT, "%s has more than %d members", element,
			    MAX_ATTRIBUTES - 1);
	attributes.count = 0;
	attributes.pairs[0] = NULL;
	add_text(&attributes, given_name, given_value);
	json_object_foreach(object, name, value)
		add_value(&attributes, name, value);
	return reader_open(reader, element, attributes.pairs);
}

static bool open_as(struct reader *reader, const char *element, json_t *object)
{
	return open_with(reader, element, object, NULL, NULL);
}

static bool open_bare(struct reader *reader, const char *element)
{
	return reader_open(reader, element, (const char *[]){ NULL });
}

static bool emit_each(struct reader *reader, json_t *owner, const char *name, emitter *emit)
{
	struct scope *scope = reader->scope;
	json_t *list = member(owner, name), *value;
	size_t index;

	if (list && !json_is_array(list))
		return fail(reader->error, ERROR_INVALID, "%s must be a list", name);
	json_array_foreach(list, index, value) {
		scope->list = name;
		scope->list_index = index;
		if (!emit(reader, value))
			return false;
	}
	scope->list = NULL;
	return true;
}

static bool emit_members(struct reader *reader, json_t *values, json_t *types);
static bool emit_item(struct reader *reader, json_t *item);

/* Inside a class, and in old files, only the value tells the type. */
static bool emit_value(struct reader *reader, const char *element, const char *name, json_t *type,
		       json_t *value)
{
	struct attributes attributes = { 0 };
	const char *evident = json_is_object(value)    ? "class"
			      : json_is_array(value)   ? "list"
			      : json_is_boolean(value) ? "bool"
			      : json_is_number(value)  ? "float"
						       : "string";
	bool nested = json_is_object(value) || json_is_array(value);

	add_text(&attributes, "name", name);
	add_text(&attributes, "type",
		 json_is_string(type) && !nested ? json_string_value(type) : evident);
	if (!nested)
		add_value(&attributes, "value", value);
	if (!reader_open(reader, element, attributes.pairs))
		return false;
	for (size_t i = 0; i < json_array_size(value); i++) {
		if (!emit_item(reader, json_array_get(value, i)))
			return false;
	}
	return emit_members(reader, value, NULL) && reader_close(reader);
}

static bool emit_item(struct reader *reader, json_t *item)
{
	json_t *type = member(item, "type"), *value = member(item, "value");

	return emit_value(reader, "item", NULL, value ? type : NULL, type && value ? value : item);
}

static bool emit_members(struct reader *reader, json_t *values, json_t *types)
{
	const char *name;
	json_t *value;

	if (json_object_size(values) == 0)
		return true;
	if (!open_bare(reader, "properties"))
		return false;
	json_object_foreach(values, name, value) {
		if (!emit_value(reader, "property", name, json_object_get(types, name), value))
			return false;
	}
	return reader_close(reader);
}

static bool emit_property(struct reader *reader, json_t *property)
{
	const char *name = json_string_value(member(property, "name"));

	if (!name)
		return fail(reader->error, ERROR_INVALID, "a property needs a name");
	return emit_value(reader, "property", name, member(property, "type"),
			  member(property, "value"));
}

/* Before Tiled 1.2, properties were an object, and their types were in a second object. */
static bool emit_properties(struct reader *reader, json_t *owner)
{
	json_t *properties = member(owner, "properties");

	if (!properties || json_is_object(properties))
		return emit_members(reader, properties, member(owner, "propertytypes"));
	return open_bare(reader, "properties") &&
	       emit_each(reader, owner, "properties", emit_property) && reader_close(reader);
}

static bool emit_image(struct reader *reader, json_t *owner)
{
	struct attributes attributes = { 0 };

	if (!member(owner, "image"))
		return true;
	add_value(&attributes, "source", member(owner, "image"));
	add_value(&attributes, "trans", member(owner, "transparentcolor"));
	return reader_open(reader, "image", attributes.pairs) && reader_close(reader);
}

static bool emit_frame(struct reader *reader, json_t *frame)
{
	return open_as(reader, "frame", frame) && reader_close(reader);
}

static bool emit_object(struct reader *reader, json_t *object);

static bool emit_tile_shapes(struct reader *reader, json_t *group)
{
	return !group || (open_as(reader, "objectgroup", group) && emit_properties(reader, group) &&
			  emit_each(reader, group, "objects", emit_object) && reader_close(reader));
}

static bool emit_tile_with_id(struct reader *reader, json_t *tile, const char *id)
{
	return open_with(reader, "tile", tile, "id", id) && emit_properties(reader, tile) &&
	       emit_image(reader, tile) && emit_tile_shapes(reader, member(tile, "objectgroup")) &&
	       open_bare(reader, "animation") && emit_each(reader, tile, "animation", emit_frame) &&
	       reader_close(reader) && reader_close(reader);
}

static bool emit_tile(struct reader *reader, json_t *tile)
{
	return emit_tile_with_id(reader, tile, NULL);
}

/* Before Tiled 1.2, tiles were an object by id, with their properties in another. */
static bool emit_tiles(struct reader *reader, json_t *tileset)
{
	json_t *tiles = member(tileset, "tiles"), *types = member(tileset, "tilepropertytypes"),
	       *value;
	json_t *properties = member(tileset, "tileproperties");
	const char *id;

	json_object_foreach(tiles, id, value) {
		if (!emit_tile_with_id(reader, value, id))
			return false;
	}
	json_object_foreach(properties, id, value) {
		if (!reader_open(reader, "tile", (const char *[]){ "id", id, NULL }) ||
		    !emit_members(reader, value, json_object_get(types, id)) ||
		    !reader_close(reader))
			return false;
	}
	return json_is_object(tiles) || emit_each(reader, tileset, "tiles", emit_tile);
}

static bool emit_leaf(struct reader *reader, json_t *owner, const char *name)
{
	json_t *leaf = member(owner, name);

	return !leaf || (open_as(reader, name, leaf) && reader_close(reader));
}

static bool emit_tileset(struct reader *reader, json_t *tileset)
{
	if (!open_as(reader, "tileset", tileset))
		return false;
	if (reader->scope->element != ELEMENT_TILESET)
		return reader_close(reader);
	return emit_leaf(reader, tileset, "tileoffset") && emit_leaf(reader, tileset, "grid") &&
	       emit_image(reader, tileset) && emit_tiles(reader, tileset) && reader_close(reader);
}

static bool emit_points(struct reader *reader, json_t *object, const char *element)
{
	const size_t room = sizeof("-1.2345678901234567e-308,") * 2;
	json_t *points = member(object, element), *point;
	size_t index, length = 0;

	if (!points)
		return true;

	char *text = pool_alloc(&reader->scratch, json_array_size(points) + 1, room, reader->error);

	if (!text)
		return false;
	json_array_foreach(points, index, point) {
		json_t *x = member(point, "x"), *y = member(point, "y");

		if (!json_is_number(x) || !json_is_number(y))
			return fail(reader->error, ERROR_INVALID, "%s[%zu] needs an x and a y",
				    element, index);
		length += (size_t)snprintf(text + length, room, "%.17g,%.17g ",
					   json_number_value(x), json_number_value(y));
	}

	bool ok = reader_open(reader, element, (const char *[]){ "points", text, NULL }) &&
		  reader_close(reader);

	pool_free(&reader->scratch, text);
	return ok;
}

static bool emit_string(struct reader *reader, const json_t *string)
{
	return !json_is_string(string) ||
	       reader_text(reader, json_string_value(string), json_string_length(string));
}

static bool emit_object(struct reader *reader, json_t *object)
{
	static const char *const shapes[] = { "ellipse", "capsule", "point" };
	json_t *text = member(object, "text");

	if (!open_as(reader, "object", object) || !emit_properties(reader, object))
		return false;
	for (size_t i = 0; i < LENGTH(shapes); i++) {
		if (json_is_true(json_object_get(object, shapes[i])) &&
		    !(open_bare(reader, shapes[i]) && reader_close(reader)))
			return false;
	}
	if (text && !(open_as(reader, "text", text) && emit_string(reader, member(text, "text")) &&
		      reader_close(reader)))
		return false;
	return emit_points(reader, object, "polygon") && emit_points(reader, object, "polyline") &&
	       reader_close(reader);
}

static bool emit_gids(struct reader *reader, json_t *owner)
{
	json_t *data = member(owner, "data"), *value;
	uint32_t gids[256];
	size_t index, count = 0;

	json_array_foreach(data, index, value) {
		double gid = json_number_value(value);

		if (!json_is_number(value) || gid < 0 || gid > UINT32_MAX || gid != floor(gid))
			return fail(reader->error, ERROR_INVALID, "data[%zu] is not a gid", index);
		gids[count++] = (uint32_t)gid;
		if (count < LENGTH(gids) && index + 1 < json_array_size(data))
			continue;
		if (!read_gids(reader, gids, count))
			return false;
		count = 0;
	}
	return emit_string(reader, data) && json_layer_data_emit(reader, data);
}

static bool emit_chunk(struct reader *reader, json_t *chunk)
{
	return open_as(reader, "chunk", chunk) && emit_gids(reader, chunk) && reader_close(reader);
}

static bool emit_layer(struct reader *reader, json_t *layer)
{
	const char *type = json_string_value(member(layer, "type"));

	if (!type)
		return fail(reader->error, ERROR_INVALID, "a layer needs a type");
	if (!open_as(reader, text_is(type, "tilelayer") ? "layer" : type, layer) ||
	    !emit_properties(reader, layer))
		return false;

	bool ok = true;

	if (reader->scope->element == ELEMENT_TILE_LAYER)
		ok = open_as(reader, "data", layer) && emit_gids(reader, layer) &&
		     emit_each(reader, layer, "chunks", emit_chunk) && reader_close(reader);
	else if (reader->scope->element == ELEMENT_OBJECT_LAYER)
		ok = emit_each(reader, layer, "objects", emit_object);
	else if (reader->scope->element == ELEMENT_IMAGE_LAYER)
		ok = emit_image(reader, layer);
	else if (reader->scope->element == ELEMENT_GROUP)
		ok = emit_each(reader, layer, "layers", emit_layer);
	return ok && reader_close(reader);
}

static bool emit_class_use(struct reader *reader, json_t *use)
{
	struct attributes attributes = { 0 };

	add_value(&attributes, "as", use);
	return reader_open(reader, "use", attributes.pairs) && reader_close(reader);
}

/* The other types are enums, which have no members. */
static bool emit_property_type(struct reader *reader, json_t *type)
{
	return !member(type, "members") || (open_as(reader, "class", type) &&
					    emit_each(reader, type, "useAs", emit_class_use) &&
					    open_bare(reader, "properties") &&
					    emit_each(reader, type, "members", emit_property) &&
					    reader_close(reader) && reader_close(reader));
}

/* Projects and old files do not name their type. */
static const char *type_of(const struct reader *reader, json_t *root)
{
	if (json_is_string(member(root, "type")))
		return json_string_value(member(root, "type"));
	if (member(root, "layers"))
		return "map";
	if (member(root, "maps") || member(root, "patterns"))
		return "world";
	if (member(root, "folders") || member(root, "propertyTypes"))
		return "project";
	return reader_expected_root(reader);
}

bool json_emit_root(struct reader *reader, json_t *root)
{
	const char *type = type_of(reader, root);
	json_t *tileset = member(root, "tileset"), *object = member(root, "object");

	if (text_is(type, "world"))
		return fail(reader->error, ERROR_INVALID,
			    "Tiled worlds are not supported; load one of the maps that it lists");
	if (text_is(type, "tileset"))
		return emit_tileset(reader, root);
	if (!open_as(reader, type, root))
		return false;
	if (reader->scope->element == ELEMENT_PROJECT)
		return emit_each(reader, root, "propertyTypes", emit_property_type) &&
		       reader_close(reader);
	if (reader->scope->element == ELEMENT_TEMPLATE)
		return (!tileset || emit_tileset(reader, tileset)) &&
		       (!object || emit_object(reader, object)) && reader_close(reader);
	return emit_properties(reader, root) && emit_each(reader, root, "tilesets", emit_tileset) &&
	       emit_each(reader, root, "layers", emit_layer) && reader_close(reader);
}
