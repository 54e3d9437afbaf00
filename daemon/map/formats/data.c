/* A floor's `data`: objects from another file, which count but are not drawn. */
#include <string.h>

#include "map/formats/load.h"
#include "map/properties.h"

/* Each takes NULL. */
static bool copy_text(struct pool *pool, const char **text, struct error *error)
{
	if (!*text)
		return true;
	*text = **text ? pool_strdup(pool, *text, error) : "";
	return *text != NULL;
}

static bool copy_array(struct pool *pool, const void **array, size_t size, struct error *error)
{
	void *copy = *array ? pool_alloc(pool, size, 1, error) : NULL;

	if (copy)
		*array = memcpy(copy, *array, size);
	return copy || !*array;
}

static bool copy_object(struct pool *pool, struct layer *layer, const struct object *from,
			struct error *error)
{
	struct object *object = pool_alloc(pool, 1, sizeof(*object), error);
	size_t count = from->vertex_count;

	if (!object)
		return false;
	*object = *from;
	object->id = 0;
	object->layer = layer;
	object->style = NULL;
	object->tile = NULL;
	object->placed = NULL;
	object->defaults = NULL;
	return properties_keep(properties_resolve(object_properties(from), error), pool,
			       &object->properties, error) &&
	       copy_text(pool, &object->name, error) &&
	       copy_text(pool, &object->class_name, error) &&
	       copy_array(pool, (const void **)&object->vertices, count * sizeof(struct vertex),
			  error) &&
	       copy_array(pool, (const void **)&object->joints, count, error) &&
	       object_index_add(&layer->objects, pool, object, error);
}

/* It is visible whatever its file says, so that its objects can have labels. */
static struct layer *copy_layer(struct map *to, const struct layer *from, struct error *error)
{
	struct layer *layer = map_add_layer(to, from->kind, from->name, error);

	if (!layer)
		return NULL;
	layer->class_name = from->class_name;
	layer->objects.in_file_order = from->objects.in_file_order;
	for (size_t i = 0; i < from->objects.count; i++) {
		if (!copy_object(&to->pool, layer, from->objects.all[i], error))
			return NULL;
	}
	return copy_text(&to->pool, &layer->class_name, error) &&
			       properties_keep(properties_resolve(PROPERTIES_OF(from), error),
					       &to->pool, &layer->properties, error)
		       ? layer
		       : NULL;
}

static bool copy_warnings(struct map *to, const struct map *from, struct error *error)
{
	for (size_t i = 0; i < from->warning_count; i++) {
		if (!map_warn(to, error, "%s: %s", from->path, from->warnings[i]))
			return false;
	}
	return true;
}

bool map_copy_objects(struct map *to, const struct map *from, struct error *error)
{
	const char *path = pool_strdup(&to->pool, from->path, error);
	struct layer **copies =
		path ? pool_alloc(&to->pool, from->layer_count + 1, sizeof(struct layer *), error)
		     : NULL;

	for (size_t i = 0; copies && i < from->layer_count; i++) {
		const struct layer *layer = from->layers[i];

		if (layer->kind == &tile_layer && layer_is_for_collision(layer) &&
		    !map_warn(to, error,
			      "%s: the tiles of \"%s\" block nothing; in data, draw shapes", path,
			      layer->name))
			return false;
		if (layer->kind != &object_layer && layer->kind != &group_layer)
			continue;
		copies[i] = copy_layer(to, layer, error);
		if (!copies[i])
			return false;
		copies[i]->path = path;
		copies[i]->group = layer->group ? copies[layer->group->index] : NULL;
	}
	pool_free(&to->pool, copies);
	/* Its properties, such as a scale, stand in for those that the floor's map lacks. */
	return copies && copy_warnings(to, from, error) &&
	       properties_keep(properties_resolve(
				       (struct property_sources){
					       { to->defaults, from->properties, from->defaults } },
				       error),
			       &to->pool, &to->defaults, error);
}
