#include "nav/shapes.h"

#include <string.h>

#include "nav/portals.h"

/* As in an SVG, a class may be several words. */
static bool has_word(const char *words, const char *word)
{
	size_t length = strlen(word);

	for (const char *at = words; (at = strcasestr(at, word)); at++) {
		if ((at == words || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
			return true;
	}
	return false;
}

bool shape_is_sought(const struct shapes *shapes, const struct shape *shape)
{
	return shapes->sought && (strcasecmp(shape->name, shapes->sought) == 0 ||
				  has_word(shape->class_name, shapes->sought));
}

static bool is_closed(const struct shapes *shapes, const char *name)
{
	return name && json_object_get(shapes->closures, name);
}

static bool wants_role(const struct shapes *shapes, enum layer_role role)
{
	return role == ROLE_PATHS ? shapes->wants_paths : !role_is_for_rooms(role);
}

bool shapes_want(const struct shapes *shapes, const struct shape *shape)
{
	return wants_role(shapes, shape->role) || shape->cost != 1 ||
	       is_closed(shapes, shape->name) || shape_is_sought(shapes, shape) ||
	       (shapes->wants_rooms && *shape->name);
}

bool shapes_add(struct shapes *shapes, struct shape shape, struct error *error)
{
	struct shape *all =
		pool_grow(shapes->pool, shapes->all, shapes->count + 1, sizeof(shape), error);

	if (!all)
		return false;
	shape.box = NO_BOX;
	for (size_t i = 0; i < shape.outline.count; i++) {
		struct vertex corner = shape.outline.corners[i];

		shape.box = box_hull(shape.box, (struct box){ corner, corner });
	}
	shape.ends[0] = shape.ends[1] = NO_JUNCTION;
	shapes->all = all;
	all[shapes->count++] = shape;
	return true;
}

static bool add_object(struct shapes *shapes, struct shape shape, struct error *error)
{
	const struct object *object = shape.object;

	shape.inner = object_inner_point(object);
	if (!object_polygon(object, &shapes->site->floors[shape.floor]->grid, shapes->pool,
			    &shape.outline, error))
		return false;
	if (object->low.x == object->high.x && object->low.y == object->high.y) {
		shape.outline.corners[0] = shape.inner;
		shape.outline.count = 1;
	}
	shape.is_area = object->shape != SHAPE_POLYLINE && shape.outline.count > 2;
	shape.joints = object->joints;
	return shapes_add(shapes, shape, error);
}

static bool add_layer(struct shapes *shapes, uint32_t floor, const struct layer *layer,
		      struct error *error)
{
	enum layer_role role = layer_role(layer);

	if (!wants_role(shapes, role) && !shapes->site->floors[floor]->has_costly_objects &&
	    json_object_size(shapes->closures) == 0 && !shapes->sought && !shapes->wants_rooms)
		return true;
	for (size_t i = 0; i < layer->objects.count; i++) {
		const struct object *object = layer->objects.all[i];
		struct shape shape = { object->id, object->name, object->class_name,	   role,
				       floor,	   object,	 .cost = object->walk_cost };

		if (shapes_want(shapes, &shape) && !add_object(shapes, shape, error))
			return false;
	}
	return true;
}

bool shapes_add_objects(struct shapes *shapes, struct error *error)
{
	for (uint32_t floor = 0; floor < shapes->site->count; floor++) {
		const struct map *map = shapes->site->floors[floor];

		for (size_t i = 0; i < map->layer_count; i++) {
			if (!add_layer(shapes, floor, map->layers[i], error))
				return false;
		}
	}
	return true;
}

bool shapes_finish(struct shapes *shapes, struct error *error)
{
	/* Loops run to its end, which NULL does not have. */
	shapes->all =
		pool_grow(shapes->pool, shapes->all, shapes->count, sizeof(struct shape), error);
	if (!shapes->all || !portals_join(shapes, error))
		return false;
	for (struct shape *shape = shapes->all; shape < shapes->all + shapes->count; shape++) {
		if (is_closed(shapes, shape->name) || is_closed(shapes, shape->portal_name))
			shape->cost = INFINITY;
		shape->is_shut = (isinf(shape->cost) && !role_is_for_rooms(shape->role)) ||
				 (shape->role == ROLE_PORTALS && shape->kind != PORTAL_UNKNOWN &&
				  shapes->avoided >> shape->kind & 1);
	}
	return true;
}
