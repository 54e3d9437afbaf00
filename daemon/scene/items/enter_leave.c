/* Telling when a marker goes into or out of a named object, and a steered one onto a cell. */
#include "scene/items/motion.h"

#include <math.h>

#include "scene/scene.h"

/* A way is tried at points this many map pixels apart, but at no more points than this. */
#define STRIDE 4
#define MAX_STEPS 256

/* Reports the named objects that hold the one point and not the other, which may be NULL. */
static void report(const struct scene *scene, const struct item *marker, const struct map *map,
		   struct vertex inside, const struct vertex *outside, bool entered)
{
	const struct motion_listener *listener = &scene->motion.listener;
	struct rect pixel =
		rect_at((int32_t)floor(inside.x), (int32_t)floor(inside.y), (struct size){ 1, 1 });

	for (size_t i = 0; i < map->layer_count; i++) {
		struct object_search search;

		object_search_start(&search, &map->layers[i]->objects, pixel);
		for (const struct object *object; (object = object_search_next(&search));) {
			if (*object->name && object_holds(object, inside) &&
			    !(outside && object_holds(object, *outside)))
				listener->crossed(listener->data, marker, map, object, entered);
		}
	}
}

static bool minds_objects(const struct scene *scene, const struct item *marker)
{
	return scene->motion.listener.wants_crossings &&
	       scene_floor_of(scene, marker)->objects_by_name.count > 0;
}

static bool minds_cells(const struct scene *scene, const struct item *marker)
{
	return marker == scene->motion.steering.marker && scene->motion.listener.stepped;
}

void enter_leave_after_jump(const struct scene *scene, const struct item *marker,
			    struct vertex from, struct vertex to)
{
	const struct motion_listener *listener = &scene->motion.listener;
	const struct map *floor = scene_floor_of(scene, marker);
	const struct grid *grid = &floor->grid;

	if (minds_objects(scene, marker)) {
		report(scene, marker, floor, from, &to, false);
		report(scene, marker, floor, to, &from, true);
	}
	if (minds_cells(scene, marker) &&
	    !cell_equals(cell_under(grid, from), cell_under(grid, to)))
		listener->stepped(listener->data, marker, cell_under(grid, to));
}

void enter_leave_after_ride(const struct scene *scene, const struct item *marker,
			    const struct map *floor, struct vertex from)
{
	if (!scene->motion.listener.wants_crossings)
		return;
	report(scene, marker, floor, from, NULL, false);
	report(scene, marker, scene_floor_of(scene, marker), marker->marker.at, NULL, true);
}

void enter_leave_along(const struct scene *scene, const struct item *marker, struct vertex from,
		       struct vertex to)
{
	if (!minds_objects(scene, marker) && !minds_cells(scene, marker))
		return;

	int steps = (int)fmin(ceil(hypot(to.x - from.x, to.y - from.y) / STRIDE), MAX_STEPS);
	struct vertex last = from;

	for (int step = 1; step <= steps; step++) {
		struct vertex next = vertex_between(from, to, (double)step / steps);

		enter_leave_after_jump(scene, marker, last, next);
		last = next;
	}
}
