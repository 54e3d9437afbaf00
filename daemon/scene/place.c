#include "scene/place.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/wire.h"
#include "scene/items/query.h"

static double member(const json_t *value, const char *name)
{
	return json_number_value(json_object_get(value, name));
}

static bool find_cell(const struct map *map, double col, double row, struct place *place,
		      struct error *error)
{
	double x, y;

	grid_center_between(&map->grid, col, row, &x, &y);
	if (fmax(fabs(x), fabs(y)) > WIRE_MAX_COORDINATE)
		return fail(error, ERROR_PARAMS,
			    "col %.15g, row %.15g is more than %.0f pixels from the origin", col,
			    row, WIRE_MAX_COORDINATE);
	place->point = place->probe = map_point_from(x, y);
	place->size = grid_box(&map->grid);
	return true;
}

void id_list_add(struct id_list *list, int32_t id)
{
	const size_t most = 16;
	size_t used = strlen(list->text), room = sizeof(list->text) - used;

	if (list->count < most)
		snprintf(list->text + used, room, "%s%d", used ? ", " : "", id);
	else if (list->count == most)
		snprintf(list->text + used, room, ", ...");
	list->count++;
}

static const struct object *find_named(const struct map *map, const char *name, struct error *error)
{
	const struct object *first = map_object_by_name(map, name);
	struct id_list namesakes = { 0 };

	for (const struct object *object = first; object; object = object->next_namesake)
		id_list_add(&namesakes, object->id);
	if (namesakes.count > 1)
		return fail_null(error, ERROR_PARAMS,
				 "%zu objects are named \"%.200s\"; give one of their ids: %s",
				 namesakes.count, name, namesakes.text);
	return first ? first
		     : fail_null(error, ERROR_NO_SUCH, "no item or object is named \"%.200s\"",
				 name);
}

static struct place place_in(const struct object *object, struct vertex at)
{
	struct map_point point = map_point_from(at.x, at.y);

	return (struct place){ point, point, object_size(object), .object = object };
}

struct place place_of_box(const struct object *object)
{
	return place_in(object, object_center(object));
}

struct place place_of_item(const struct item *item)
{
	struct vertex low, high;

	item->kind->extent(&item->content, &low, &high);

	struct map_point point = map_point_from((low.x + high.x) / 2, (low.y + high.y) / 2);

	return (struct place){ point, point,
			       .size = { (int32_t)ceil(high.x - low.x),
					 (int32_t)ceil(high.y - low.y) } };
}

bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error)
{
	const struct item *item =
		json_is_string(value) ? items_find(scene->items, json_string_value(value)) : NULL;

	*place = (struct place){ 0 };
	if (item && item->traits & ITEM_ON_SCREEN)
		return fail(error, ERROR_PARAMS,
			    "\"%.200s\" is a %s, which has no place on the map", item->common.id,
			    item->kind->name);
	if (item) {
		*place = place_of_item(item);
		return true;
	}
	if (json_is_string(value) || json_object_get(value, "object")) {
		int32_t id = (int32_t)member(value, "object");
		const struct object *object =
			json_is_string(value)
				? find_named(scene->map, json_string_value(value), error)
				: map_object_by_id(scene->map, id);

		if (object)
			*place = place_in(object, object_inner_point(object));
		else if (!json_is_string(value))
			error_set(error, ERROR_NO_SUCH, "no object has the id %d", id);
		return object != NULL;
	}
	if (json_object_get(value, "col"))
		return find_cell(scene->map, member(value, "col"), member(value, "row"), place,
				 error);

	double x = member(value, "x"), y = member(value, "y");

	place->point = map_point_from(x, y);
	place->probe = map_point_from(floor(x) + 0.5, floor(y) + 0.5);
	place->size = (struct size){ 1, 1 };
	return true;
}

struct place place_on_screen(const struct scene *scene, struct screen_point point)
{
	struct screen_point corner = { floor(point.x), floor(point.y) };
	struct screen_point center = { corner.x + 0.5, corner.y + 0.5 };

	return (struct place){ .point = camera_to_map(&scene->camera, corner),
			       .probe = camera_to_map(&scene->camera, center),
			       .panel = items_pick_on_screen(scene->items, point) };
}
