#include "scene/place.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "map/mercator.h"
#include "protocol/wire.h"

#define LISTED_IDS 16

static double member(const json_t *value, const char *name)
{
	return json_number_value(json_object_get(value, name));
}

double place_reach(const struct map *map)
{
	return map->pyramid ? pyramid_reach(map->pyramid) : WIRE_MAX_COORDINATE;
}

bool place_check_reach(const struct map *map, const char *name, double value, struct error *error)
{
	return fabs(value) <= place_reach(map) ||
	       fail(error, ERROR_PARAMS,
		    "%s must be a number from %.15g to %.15g on this map, not %.15g", name,
		    -place_reach(map), place_reach(map), value);
}

static struct box box_round_point(struct vertex at, struct size size)
{
	return (struct box){ { at.x - size.width / 2.0, at.y - size.height / 2.0 },
			     { at.x + size.width / 2.0, at.y + size.height / 2.0 } };
}

static struct place place_at(const struct map *map, struct vertex at, struct size size)
{
	struct map_point point = map_point_at(map, at);

	return (struct place){ point, point, .box = box_round_point(vertex_of(point), size) };
}

static bool find_cell(const struct map *map, double col, double row, struct place *place,
		      struct error *error)
{
	double reach = place_reach(map),
	       farthest = map->pyramid ? reach / map->pyramid->tile_side : reach;
	struct vertex at = { INFINITY, INFINITY };

	if (fmax(fabs(col), fabs(row)) <= farthest)
		grid_center_between(&map->grid, col, row, &at.x, &at.y);
	if (fmax(fabs(at.x), fabs(at.y)) > reach)
		return fail(error, ERROR_PARAMS,
			    "col %.15g, row %.15g is more than %.0f pixels from the origin", col,
			    row, reach);
	*place = place_at(map, at, grid_box(&map->grid));
	return true;
}

/* It is further from the map than the map is large, and on the map the other way round. */
static bool looks_swapped(const struct map *map, struct position position)
{
	double side = map->pyramid->size.x;
	struct vertex given = vertex_scaled(mercator_from(position), side),
		      size = box_size(map->bounds);
	struct vertex other =
		vertex_scaled(mercator_from((struct position){ position.lon, position.lat }), side);

	return fabs(position.lon) < MERCATOR_MAX_LATITUDE &&
	       box_holds(map->bounds, (struct box){ other, other }) &&
	       !box_holds(box_grown(map->bounds, MAX(size.x, size.y)),
			  (struct box){ given, given });
}

static bool find_position(const struct map *map, struct position position, struct place *place,
			  struct error *error)
{
	if (!map_is_geographic(map))
		return fail(error, ERROR_NOT_NOW,
			    "lat and lon need a geographic map, which this is not");
	if (fabs(position.lat) > 90)
		return fail(error, ERROR_PARAMS,
			    "lat must be from -90 to 90, not %.15g; are lat and lon swapped?",
			    position.lat);
	if (fabs(position.lat) > MERCATOR_MAX_LATITUDE)
		return fail(error, ERROR_PARAMS,
			    "lat %.15g is off the map, since Web Mercator ends at 85.0511 degrees",
			    position.lat);
	if (fabs(position.lon) > 180)
		return fail(error, ERROR_PARAMS, "lon must be from -180 to 180, not %.15g",
			    position.lon);
	if (looks_swapped(map, position))
		return fail(error, ERROR_PARAMS,
			    "lat %.15g, lon %.15g is far from this map; are the two swapped?",
			    position.lat, position.lon);
	*place = place_at(map, vertex_scaled(mercator_from(position), map->pyramid->size.x),
			  (struct size){ 1, 1 });
	return true;
}

void id_list_add(struct id_list *list, int32_t id)
{
	size_t used = strlen(list->text), room = sizeof(list->text) - used;

	if (list->count < LISTED_IDS)
		snprintf(list->text + used, room, "%s%d", used ? ", " : "", id);
	else if (list->count == LISTED_IDS)
		snprintf(list->text + used, room, ", ...");
	list->count++;
}

static struct place place_in(const struct object *object, struct vertex at)
{
	struct map_point point = map_point_from(at.x, at.y);
	struct vertex center =
		vertex_of(map_point_from(object_center(object).x, object_center(object).y));
	struct size size = object_size(object);

	return (struct place){ point, point, box_round_point(center, size), .object = object };
}

struct place place_of_box(const struct object *object)
{
	return place_in(object, object_center(object));
}

struct place place_of_item(const struct map *map, const struct item *item)
{
	struct box box = item->kind->extent(&item->content);

	/* An overlay may have no features. */
	if (box_is_empty(box))
		box = map->bounds;

	struct map_point point = map_point_at(map, box_middle(box));

	return (struct place){ point, point, .box = box };
}

struct place place_of_feature(const struct map *map, struct shown_feature shown)
{
	double scale = shown.drawing->scale;
	struct map_point point = map_point_at(map, vertex_scaled(shown.feature->inner, scale));

	return (struct place){ point, point,
			       box_scaled(overlay_feature_box(shown.drawing, shown.feature), scale),
			       .feature = shown };
}

struct namesakes {
	struct id_list ids;
	struct shown_feature feature;
};

static void note_feature(void *data, struct shown_feature shown)
{
	struct namesakes *namesakes = data;

	id_list_add(&namesakes->ids, feature_id(shown));
	namesakes->feature = shown;
}

static bool find_named(const struct scene *scene, const char *name, struct place *place,
		       struct error *error)
{
	const struct item *item = items_find(scene->items, name);

	if (item && item->traits & ITEM_ON_SCREEN)
		return fail(error, ERROR_PARAMS,
			    "\"%.200s\" is a %s, which has no place on the map", name,
			    item->kind->name);
	if (item) {
		*place = place_of_item(scene->map, item);
		return true;
	}

	const struct object *first = map_object_by_name(scene->map, name);
	struct namesakes namesakes = { 0 };

	for (const struct object *object = first; object; object = object->next_namesake)
		id_list_add(&namesakes.ids, object->id);

	size_t count = namesakes.ids.count;

	count += features_named(scene->items, name, LISTED_IDS + 1, note_feature, &namesakes);
	if (count > 1)
		return fail(error, ERROR_PARAMS,
			    "%zu objects are named \"%.200s\"; give one of their ids: %s", count,
			    name, namesakes.ids.text);
	if (count == 0)
		return fail(error, ERROR_NO_SUCH, "no item or object is named \"%.200s\"", name);
	*place = first ? place_in(first, object_inner_point(first))
		       : place_of_feature(scene->map, namesakes.feature);
	return true;
}

static bool find_object(const struct scene *scene, int32_t id, struct place *place,
			struct error *error)
{
	const struct object *object = map_object_by_id(scene->map, id);
	struct shown_feature shown = features_from_id(scene->items, id);

	if (object)
		*place = place_in(object, object_inner_point(object));
	else if (shown.overlay && feature_id(shown) == id)
		*place = place_of_feature(scene->map, shown);
	else
		return fail(error, ERROR_NO_SUCH, "no object has the id %d", id);
	return true;
}

bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error)
{
	const struct map *map = scene->map;

	if (json_is_string(value))
		return find_named(scene, json_string_value(value), place, error);
	if (json_object_get(value, "object"))
		return find_object(scene, (int32_t)member(value, "object"), place, error);
	if (json_object_get(value, "col"))
		return find_cell(map, member(value, "col"), member(value, "row"), place, error);
	if (json_object_get(value, "lat"))
		return find_position(
			map, (struct position){ member(value, "lat"), member(value, "lon") }, place,
			error);

	struct vertex at = { member(value, "x"), member(value, "y") };

	if (!place_check_reach(map, "x", at.x, error) || !place_check_reach(map, "y", at.y, error))
		return false;
	*place = place_at(map, at, (struct size){ 1, 1 });
	place->probe = map_point_from(floor(at.x) + 0.5, floor(at.y) + 0.5);
	return true;
}

struct place place_on_screen(const struct scene *scene, struct screen_point point)
{
	struct screen_point corner = { floor(point.x), floor(point.y) };
	struct screen_point center = { corner.x + 0.5, corner.y + 0.5 };

	return (struct place){ .point = camera_to_map(&scene->camera, corner),
			       .probe = camera_to_map(&scene->camera, center),
			       .pixel = screen_pixel(point),
			       .control = controls_pick(scene->items, point) };
}
