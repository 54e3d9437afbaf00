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

/* Takes over an object, which may be NULL for want of memory, and gives its text from the pool. */
bool properties_keep(json_t *properties, struct pool *pool, const char **text, struct error *error);

/*
 * Finds a number within that range, which may be written as text. The name may have '-' or ' ' for
 * '_', and any letter case. Without one, `*number` stays as it is. Any other value gets a warning,
 * unless the map is NULL.
 */
bool properties_number(struct map *map, struct property_sources sources, const char *name,
		       double min, double max, double *number, struct error *error);

/* What crossing something costs, where open ground costs 1. */
static inline bool properties_walk_cost(struct map *map, struct property_sources sources,
					double *cost, struct error *error)
{
	*cost = 1;
	return properties_number(map, sources, "walk_cost", 0.001, 1e6, cost, error);
}
