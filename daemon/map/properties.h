/*
 * Custom properties. A map, a layer, a tile and an object each keep two JSON objects as text, or
 * NULL: `properties` are their own, and `defaults` are those of their class.
 */
#pragma once

#include <jansson.h>

#include "map/map.h"

/* Where something gets its properties from. Of two with one name, the earlier text's counts. */
struct property_sources {
	const char *texts[3];
};

/* For a map, a layer or a tile. */
#define PROPERTIES_OF(owner)                                                                       \
	((struct property_sources){ { (owner)->properties, (owner)->defaults } })

static inline struct property_sources object_properties(const struct object *object)
{
	return (struct property_sources){ { object->properties,
					    object->tile ? object->tile->properties : NULL,
					    object->defaults } };
}

/* A new object, which is empty if the text is NULL; or NULL. */
json_t *properties_parse(const char *text, struct error *error);
json_t *properties_resolve(struct property_sources sources, struct error *error);

/* In any letter case, though the exact name comes first. NULL if there is none, or it is null. */
json_t *property_named(json_t *properties, const char *name);

/* Finds out whether `blocked`, `solid` or `collides` is true. */
bool properties_block(struct property_sources sources, bool *blocks, struct error *error);
