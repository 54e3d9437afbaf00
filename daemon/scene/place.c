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

	return (struct place){ map, point, point, .box = box_round_point(vertex_of(point), size) };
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

static struct place place_in(const struct map *map, const struct object *object, struct vertex at)
{
	struct map_point point = map_point_from(at.x, at.y);
	struct vertex center =
		vertex_of(map_point_from(object_center(object).x, object_center(object).y));
	struct size size = object_size(object);

	return (struct place){ map, point, point, box_round_point(center, size), .object = object };
}

struct place place_of_box(const struct map *floor, const struct object *object)
{
	return place_in(floor, object, object_center(object));
}

struct place place_of_item(const struct scene *scene, const struct item *item)
{
	const struct map *map = scene_floor_of(scene, item);
	struct box box = item->kind->extent(&item->content);

	/* An overlay may have no features. */
	if (box_is_empty(box))
		box = map->bounds;

	struct map_point point = map_point_at(map, box_middle(box));

	return (struct place){ map, point, point, .box = box };
}

struct place place_of_feature(const struct map *map, struct shown_feature shown)
{
	double scale = shown.drawing->scale;
	struct map_point point = map_point_at(map, vertex_scaled(shown.feature->inner, scale));

	return (struct place){ map, point, point,
			       box_scaled(overlay_feature_box(shown.drawing, shown.feature), scale),
			       .feature = shown };
}

struct namesakes {
	struct id_list ids;
	const struct map *floor;
	const struct object *object;
	struct shown_feature feature;
	bool wants_rooms; /* else doors and portals */
};

static void note_feature(void *data, struct shown_feature shown)
{
	struct namesakes *namesakes = data;

	if (role_is_for_rooms(role_of_name(shown.overlay->common.id)) != namesakes->wants_rooms)
		return;
	id_list_add(&namesakes->ids, feature_id(shown));
	namesakes->feature = shown;
}

static void note_objects(struct namesakes *namesakes, const struct map *floor, const char *name)
{
	for (const struct object *object = map_object_by_name(floor, name); object;
	     object = object->next_namesake) {
		if (role_is_for_rooms(layer_role(object->layer)) != namesakes->wants_rooms)
			continue;
		id_list_add(&namesakes->ids, object->id);
		namesakes->floor = floor;
		namesakes->object = object;
	}
}

/* On the floor that is given or shown; and if none was given and that has none, on the others. */
static void find_namesakes(const struct scene *scene, const struct place_name *name,
			   struct namesakes *namesakes)
{
	namesakes->floor = name->floor ? name->floor : scene->map;
	note_objects(namesakes, namesakes->floor, name->text);

	size_t objects = namesakes->ids.count;
	size_t features =
		features_named(scene->items, name->text, LISTED_IDS + 1, note_feature, namesakes);

	/* Only the first few were visited. */
	if (namesakes->ids.count - objects > LISTED_IDS)
		namesakes->ids.count = objects + features;
	if (namesakes->ids.count > 0 || name->floor)
		return;
	for (size_t i = 0; i < scene->site->count; i++)
		note_objects(namesakes, scene->site->floors[i], name->text);
}

static bool find_named(const struct scene *scene, const struct place_name *name,
		       struct place *place, struct error *error)
{
	const struct item *item = items_find(scene->items, name->text);
	struct namesakes found = { .wants_rooms = true };

	if (item && item->traits & ITEM_ON_SCREEN)
		return fail(error, ERROR_PARAMS,
			    "\"%.200s\" is a %s, which has no place on the map", name->text,
			    item->kind->name);
	if (item && (!name->floor || name->floor == scene_floor_of(scene, item))) {
		*place = place_of_item(scene, item);
		return true;
	}
	find_namesakes(scene, name, &found);
	found.wants_rooms = false;
	if (found.ids.count == 0)
		find_namesakes(scene, name, &found);
	if (found.ids.count > 1)
		return fail(error, ERROR_PARAMS,
			    "%zu objects are named \"%.200s\"; give one of their ids: %s",
			    found.ids.count, name->text, found.ids.text);
	if (found.ids.count == 0)
		return fail(error, ERROR_NO_SUCH, "no item or object is named \"%.200s\"%s%s",
			    name->text, name->floor ? " on " : "",
			    name->floor ? name->floor->floor_name : "");
	*place = found.object
			 ? place_in(found.floor, found.object, object_inner_point(found.object))
			 : place_of_feature(found.floor, found.feature);
	return true;
}

static bool find_object(const struct scene *scene, int32_t id, const struct map *wanted,
			struct place *place, struct error *error)
{
	const struct map *floor = site_floor_of_object(scene->site, id);
	const struct object *object = floor ? map_object_by_id(floor, id) : NULL;
	struct shown_feature shown = features_from_id(scene->items, id);

	if (object && wanted && wanted != floor)
		return fail(error, ERROR_NO_SUCH, "object %d is on %s, not on %s", id,
			    floor->floor_name, wanted->floor_name);
	if (object)
		*place = place_in(floor, object, object_inner_point(object));
	else if (shown.overlay && feature_id(shown) == id)
		*place = place_of_feature(wanted ? wanted : scene->map, shown);
	else
		return fail(error, ERROR_NO_SUCH, "no object has the id %d", id);
	return true;
}

static bool is_a_name(const struct scene *scene, const char *text)
{
	for (size_t i = 0; i < scene->site->count; i++) {
		if (map_object_by_name(scene->site->floors[i], text))
			return true;
	}
	return items_find(scene->items, text) ||
	       features_named(scene->items, text, 0, NULL, NULL) > 0;
}

bool place_read_name(const struct scene *scene, const json_t *value, struct place_name *name,
		     struct error *error)
{
	const char *floor = json_string_value(json_object_get(value, "floor"));
	const char *text =
		json_string_value(json_is_string(value) ? value : json_object_get(value, "name"));
	const char *at = text && !floor && site_has_floors(scene->site) ? strrchr(text, '@') : NULL;

	name->text = text;
	if (at && at > text && (size_t)(at - text) < sizeof(name->cut) && !is_a_name(scene, text)) {
		*(char *)mempcpy(name->cut, text, (size_t)(at - text)) = '\0';
		name->text = name->cut;
		floor = at + 1;
	}
	name->floor = floor ? site_floor_named(scene->site, floor, error) : NULL;
	return !floor || name->floor;
}

bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error)
{
	struct place_name name;

	if (!place_read_name(scene, value, &name, error))
		return false;

	const struct map *map = name.floor ? name.floor : scene->map;

	if (name.text)
		return find_named(scene, &name, place, error);
	if (json_object_get(value, "object"))
		return find_object(scene, (int32_t)member(value, "object"), name.floor, place,
				   error);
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
	/* A plan's unit can be a large part of a room. */
	if (!map->plan)
		place->probe = map_point_from(floor(at.x) + 0.5, floor(at.y) + 0.5);
	return true;
}

struct place place_on_screen(const struct scene *scene, struct screen_point point)
{
	struct screen_point corner = { floor(point.x), floor(point.y) };
	struct screen_point center = { corner.x + 0.5, corner.y + 0.5 };

	return (struct place){ .floor = scene->map,
			       .point = camera_to_map(&scene->camera, corner),
			       .probe = camera_to_map(&scene->camera, center),
			       .pixel = screen_pixel(point),
			       .control = controls_pick(scene->items, point) };
}
