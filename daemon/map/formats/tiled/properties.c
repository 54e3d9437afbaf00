/* Custom properties, which become JSON values. */
#include <stdlib.h>
#include <string.h>

#include "map/formats/tiled/elements.h"
#include "map/properties.h"
#include "protocol/json_guard.h"
#include "protocol/text.h"
#include "protocol/wire.h"

/* About what jansson needs for a member of an object, beside its name and text. */
#define MEMBER_SIZE 256

enum property_type {
	TYPE_STRING,
	TYPE_INT,
	TYPE_FLOAT,
	TYPE_OBJECT,
	TYPE_BOOL,
	TYPE_CLASS,
	TYPE_LIST,
};

static enum property_type type_from_name(const char *name)
{
	static const char *const names[] = {
		[TYPE_STRING] = "string", [TYPE_INT] = "int",	[TYPE_FLOAT] = "float",
		[TYPE_OBJECT] = "object", [TYPE_BOOL] = "bool", [TYPE_CLASS] = "class",
		[TYPE_LIST] = "list",
	};

	for (size_t i = 0; i < LENGTH(names); i++) {
		if (text_is(name, names[i]))
			return (enum property_type)i;
	}
	return TYPE_STRING; /* colours and files too */
}

/* Takes memory from the budget for the properties of an element, until that element closes. */
static bool borrow(struct reader *reader, size_t size)
{
	struct scope *owner = reader->scope;

	while (owner->element == ELEMENT_PROPERTY || owner->element == ELEMENT_PROPERTIES)
		owner--;
	if (!budget_take(reader->scratch.budget, size, reader->error))
		return false;
	owner->borrowed += size;
	return true;
}

static bool set_value(struct reader *reader, const char *text)
{
	struct scope *scope = reader->scope;
	double number;
	bool truth;

	if (!borrow(reader, MEMBER_SIZE + strlen(scope->name) + strlen(text)))
		return false;
	if (scope->type == TYPE_CLASS) {
		scope->value = scope->properties ? json_incref(scope->properties) : json_object();
	} else if (scope->type == TYPE_LIST) {
		scope->value = json_array();
	} else if (scope->type == TYPE_BOOL && text_to_bool(text, &truth)) {
		scope->value = json_boolean(truth);
	} else if (scope->type != TYPE_STRING && scope->type != TYPE_BOOL &&
		   text_to_number(text, &number)) {
		/* On a site's upper floors, the ids count on from those below. */
		scope->value = wire_number(number + (scope->type == TYPE_OBJECT && number > 0
							     ? reader->map->id_base
							     : 0));
	} else {
		scope->value = json_string(text);
		if (scope->type != TYPE_STRING &&
		    !reader_warn(reader,
				 "property \"%s\": \"%.60s\" is not of its type; kept as text",
				 scope->name, text))
			return false;
	}
	return scope->value || fail_memory(reader->error);
}

bool open_property(struct reader *reader, struct tag *tag)
{
	struct scope *scope = reader->scope;
	const char *value = tag_text(tag, "value", "");

	scope->type = (int)type_from_name(tag_text(tag, "type", ""));
	scope->name = pool_strdup(&reader->scratch, tag_text(tag, "name", ""), reader->error);
	if (!scope->name)
		return false;
	if (scope->type == TYPE_CLASS || (!*value && scope->type != TYPE_LIST))
		return true;
	return set_value(reader, value);
}

/* Text of several lines is the element's content, not an attribute. */
bool close_property(struct reader *reader)
{
	struct scope *scope = reader->scope;
	struct scope *owner = scope - 2;

	if (!scope->value && !set_value(reader, reader_collected(reader)))
		return false;
	if (scope[-1].element == ELEMENT_PROPERTY && json_is_array(scope[-1].value))
		return json_array_append(scope[-1].value, scope->value) == 0 ||
		       fail_memory(reader->error);
	if (scope[-1].element == ELEMENT_PROPERTY)
		return reader_warn(reader, "property \"%s\" is no list; its items are left out",
				   scope[-1].name);
	if (!owner->properties)
		owner->properties = json_object();
	return json_object_set(owner->properties, scope->name, scope->value) == 0 ||
	       fail_memory(reader->error);
}

/* An instance's properties go over its template's. */
static json_t *merge(const char *text, json_t *over, struct error *error)
{
	json_t *all = text ? properties_parse(text, error) : json_incref(over);

	if (text && json_object_update(all, over) < 0) {
		json_decref(all);
		return NULL;
	}
	return all;
}

/* Properties are stored as text, which needs far less memory and can live in the map's pool. */
bool store_properties(struct reader *reader)
{
	const struct scope *scope = reader->scope;

	if (!scope->properties || !scope->properties_home)
		return true;

	json_t *all = merge(*scope->properties_home, scope->properties, reader->error);
	char *text = all ? json_guard_dump(all, WIRE_JSON_FLAGS) : NULL;

	json_decref(all);
	if (!text)
		return fail_memory(reader->error);
	*scope->properties_home = pool_strdup(&reader->map->pool, text, reader->error);
	free(text);
	return *scope->properties_home != NULL;
}
