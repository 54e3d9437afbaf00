#include "app/to_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "map/blocked_cells.h"
#include "map/layers/kind.h"
#include "map/layers/top_tile.h"
#include "map/mercator.h"
#include "map/properties.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "scene/items/query.h"

/* A file's name need not be UTF-8. */
static json_t *describe_path(const char *path)
{
	if (!path)
		return json_null();

	json_t *value = json_string(path);
	char *copy = value ? NULL : strdup(path);

	if (copy) {
		text_make_printable(copy);
		value = json_string(copy);
		free(copy);
	}
	return value;
}

json_t *describe_screen(const struct output *output)
{
	struct size size = size_rotated(output->size, output->rotation);

	return json_pack("{sisisssisssssbsb}", "width", size.width, "height", size.height, "format",
			 output->buffers[0].format->name, "rotate", 90 * (int)output->rotation,
			 "output", output->name, "present", output_pans(output) ? "pan" : "copy",
			 "connected", output->connected, "blanked", output->blanked);
}

static json_t *describe_inputs(const struct input *input)
{
	json_t *inputs = json_array();
	struct input_device_info info;

	for (size_t i = 0; input_device(input, i, &info); i++)
		list_append(&inputs, json_pack("{sossss}", "path", describe_path(info.path), "name",
					       info.name, "kind", info.kind));
	return inputs;
}

static json_t *milliseconds_since(usec_t time)
{
	usec_t now = clock_now();

	return json_integer((json_int_t)((now - MIN(time, now)) / USEC_PER_MSEC));
}

json_t *describe_status(const struct app *app)
{
	const struct scene *scene = app->scene;

	return json_pack(
		"{sssososososososs?}", "version", TILEPAN_VERSION, "uptime",
		milliseconds_since(app->start_time), "screen", describe_screen(app->output), "map",
		scene->map ? describe_map(scene->map) : json_null(), "camera",
		describe_camera(scene, scene->camera.pose), "inputs", describe_inputs(app->input),
		"idle", milliseconds_since(input_last_time(app->input)), "error",
		scene->notice.message[0] ? scene->notice.message : NULL);
}

json_t *describe_stats(const struct app *app)
{
	const struct stats *stats = renderer_stats(app->renderer);
	double cached = (double)renderer_tile_memory(app->renderer) / (1 << 20);

	return json_pack("{sIsIsIsIs{sIsIsI}s{sIsIso}}", "frames", (json_int_t)stats->frames,
			 "late_frames", (json_int_t)stats->late_frames, "pixels_drawn",
			 (json_int_t)stats->pixels_drawn, "pixels_copied",
			 (json_int_t)stats->pixels_copied, "frame_us", "p50",
			 (json_int_t)stats_percentile(stats, 50), "p99",
			 (json_int_t)stats_percentile(stats, 99), "max",
			 (json_int_t)stats->max_time, "tiles", "read",
			 (json_int_t)stats->tiles_read, "failed", (json_int_t)stats->tiles_failed,
			 "cached_mib", wire_number(round(cached * 100) / 100));
}

/* To a tenth of a millimetre, so that a place comes back as it was given. */
static json_t *degrees(double angle)
{
	return wire_number(round(angle * 1e9) / 1e9);
}

static void put_position(json_t **object, const struct map *map, struct vertex at)
{
	struct position position = mercator_to(vertex_scaled(at, 1 / map->pyramid->size.x));

	object_put(object, "lat", degrees(position.lat));
	object_put(object, "lon", degrees(position.lon));
}

json_t *describe_camera(const struct scene *scene, struct camera_pose pose)
{
	const struct map *map = scene->map;
	struct box seen = camera_sees(&scene->camera, pose);
	struct screen_point middle = camera_middle(&scene->camera);
	json_t *value = json_pack("{sosososb}", "x", wire_number(seen.low.x), "y",
				  wire_number(seen.low.y), "zoom", wire_number(pose.zoom), "moving",
				  camera_is_moving(&scene->camera));

	if (map && map->pyramid)
		object_put(&value, "level",
			   wire_number(round((map->pyramid->max_level + log2(pose.zoom)) * 1e9) /
				       1e9));
	if (map_is_geographic(map))
		put_position(&value, map,
			     (struct vertex){ seen.low.x + middle.x / pose.zoom,
					      seen.low.y + middle.y / pose.zoom });
	return value;
}

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

json_t *describe_layer(const struct layer *layer)
{
	return json_pack("{sisssssssbsososo}", "id", layer->id, "name", layer->name, "class",
			 or_empty(layer->class_name), "kind", layer->kind->name, "visible",
			 layer->visible, "opacity", wire_number(layer->opacity), "group",
			 layer->group ? json_integer(layer->group->id) : json_null(), "properties",
			 properties_resolve(PROPERTIES_OF(layer), NULL));
}

static json_t *describe_floor_names(const struct site *site)
{
	json_t *names = json_array();

	for (size_t i = 0; site_has_floors(site) && i < site->count; i++)
		list_append(&names, json_string(site->floors[i]->floor_name));
	return names;
}

json_t *describe_floors(const struct map *shown)
{
	return json_pack("{soss?}", "floors", describe_floor_names(shown->site), "floor",
			 shown->floor_name);
}

/* Those of every floor. */
static json_t *describe_warnings(const struct site *site)
{
	json_t *warnings = json_array();

	for (struct map *const *floor = site->floors; floor < site->floors + site->count; floor++) {
		const char *name = (*floor)->floor_name;

		for (size_t i = 0; i < (*floor)->warning_count; i++)
			list_append(&warnings, json_pack("s++", or_empty(name), name ? ": " : "",
							 (*floor)->warnings[i]));
	}
	return warnings;
}

json_t *describe_map(const struct map *map)
{
	const struct grid *grid = &map->grid;
	const struct pyramid *pyramid = map->pyramid;
	json_t *layers = json_array();

	for (size_t i = 0; i < map->layer_count; i++)
		list_append(&layers, describe_layer(map->layers[i]));
	return json_pack(
		"{sosssisisisisisisososssosososbss?soss?}", "path", describe_path(map->site->path),
		"layout", layout_name(grid->layout), "cols", rect_width(map->extent), "rows",
		rect_height(map->extent), "first_col", map->extent.x0, "first_row", map->extent.y0,
		"tile_width", grid->tile.width, "tile_height", grid->tile.height, "bounds",
		describe_box(map->bounds), "layers", layers, "class", or_empty(map->class_name),
		"properties", properties_resolve(PROPERTIES_OF(map), NULL), "warnings",
		describe_warnings(map->site), "levels",
		pyramid ? json_pack("{sisi}", "min", pyramid->min_level, "max", pyramid->max_level)
			: json_null(),
		"geographic", map_is_geographic(map), "attribution",
		pyramid ? pyramid->attribution : NULL, "floors", describe_floor_names(map->site),
		"floor", map->floor_name);
}

static void describe_place_into(json_t **object, struct place place)
{
	const struct map *map = place.floor;
	struct cell cell = grid_cell_at(&map->grid, place.probe);

	object_put(object, "col", json_integer(cell.col));
	object_put(object, "row", json_integer(cell.row));
	object_put(object, "inside", json_boolean(rect_holds(map->extent, cell.col, cell.row)));
	object_put(object, "map_x", wire_number(map_point_x(place.point)));
	object_put(object, "map_y", wire_number(map_point_y(place.point)));
	if (map_is_geographic(map))
		put_position(object, map, vertex_of(place.point));
	object_put(object, "floor", map->floor_name ? json_string(map->floor_name) : json_null());
}

json_t *describe_location(const struct scene *scene, struct place place)
{
	struct screen_point point = camera_to_screen(&scene->camera, place.point);
	struct rect screen = rect_at(0, 0, scene->camera.screen);
	json_t *location = json_object();

	describe_place_into(&location, place);
	object_put(&location, "screen_x", wire_number(point.x));
	object_put(&location, "screen_y", wire_number(point.y));
	object_put(
		&location, "visible",
		json_boolean(place.floor == scene->map &&
			     rect_holds(screen, (int64_t)floor(point.x), (int64_t)floor(point.y))));
	return location;
}

json_t *describe_object(const struct map *map, const struct object *object)
{
	json_t *value = json_pack("{sisssssssssb}", "id", object->id, "name", object->name, "class",
				  object->class_name, "layer", object->layer->name, "shape",
				  shape_name(object->shape), "visible",
				  object->visible && layer_alpha(object->layer) > 0);

	describe_place_into(&value, place_of_box(map, object));
	object_put(&value, "properties", properties_resolve(object_properties(object), NULL));
	return value;
}

json_t *describe_feature(const struct map *map, struct shown_feature shown)
{
	const struct feature *feature = shown.feature;
	struct map_point point =
		map_point_at(map, vertex_scaled(feature->inner, shown.drawing->scale));
	json_t *value = json_pack("{sisssssssssb}", "id", feature_id(shown), "name",
				  feature_text(shown, feature->name), "class",
				  feature_text(shown, feature->class_name), "layer",
				  shown.overlay->common.id, "shape", shape_name(feature->shape),
				  "visible", true);

	describe_place_into(&value, (struct place){ map, .point = point, .probe = point });
	object_put(&value, "properties",
		   properties_parse(feature->properties ? feature_text(shown, feature->properties)
							: NULL,
				    NULL));
	return value;
}

/* In a projection of its own, since the marker can be further from the view than 32 bits reach. */
static json_t *describe_label_rect(const struct scene *scene, const struct marker *marker)
{
	struct camera_pose pose = scene->camera.pose;
	struct vertex at = vertex_scaled(marker->at, pose.zoom);
	struct projection near =
		scene->map->pyramid
			? projection_near((struct world_point){ llround(at.x), llround(at.y) },
					  pose.zoom)
			: camera_projection(&scene->camera);
	struct rect rect = marker_lay_out(marker, near).label_box;
	struct projection to_screen = {
		1, { (double)pose.at.x - near.origin.x, (double)pose.at.y - near.origin.y }
	};

	if (!marker_shows_label(marker) || rect_is_empty(rect))
		return json_null();
	return describe_box(project_box(to_screen, box_of_rect(rect)));
}

json_t *describe_item(const struct scene *scene, const struct item *item)
{
	json_t *value = json_pack("{sssssoso}", "id", item->common.id, "kind", item->kind->name,
				  "z", wire_number(item->common.z), "ttl",
				  wire_number((double)item->common.ttl / USEC_PER_MSEC));

	if (item->traits & ITEM_ON_SCREEN) {
		object_put(&value, "col", json_null());
		object_put(&value, "row", json_null());
		object_put(&value, "floor", json_null());
	} else {
		describe_place_into(&value, place_of_item(scene, item));
	}
	item->kind->describe(&item->content, &value);
	if (item->kind == &marker_kind) {
		object_put(&value, "moving", json_boolean(motion_moves(scene, item)));
		object_put(&value, "label_rect", describe_label_rect(scene, &item->marker));
	}
	return value;
}

/* Only a pyramid has pixels further out, and it has nothing that is found by them. */
static struct offset pixel_of(struct map_point point)
{
	const int64_t farthest = 1 << 30;

	return (struct offset){
		(int32_t)MIN(MAX(floor_div(point.x, point.scale), -farthest), farthest),
		(int32_t)MIN(MAX(floor_div(point.y, point.scale), -farthest), farthest)
	};
}

/* From far, thousands of an overlay's dots can lie on one pixel. A pick lists the topmost. */
#define MAX_PICKED_FEATURES 100
#define MAX_PICKED_BYTES                                                                           \
	((size_t)256 * 1024) /* of their properties, after which no more are listed */

struct picked_features {
	size_t count;
	struct shown_feature last[MAX_PICKED_FEATURES];
};

static void note_feature(void *data, struct shown_feature shown)
{
	struct picked_features *picked = data;

	picked->last[picked->count++ % MAX_PICKED_FEATURES] = shown;
}

static json_t *describe_features_at(const struct scene *scene, const struct map *map,
				    struct vertex point)
{
	struct picked_features picked;
	json_t *list = json_array();

	picked.count = 0;
	features_at(scene->items, scene->camera.pose.zoom, point, note_feature, &picked);
	for (size_t i = 1, bytes = 0;
	     i <= MIN(picked.count, MAX_PICKED_FEATURES) && bytes < MAX_PICKED_BYTES; i++) {
		struct shown_feature shown = picked.last[(picked.count - i) % MAX_PICKED_FEATURES];

		list_append(&list, describe_feature(map, shown));
		bytes += strlen(feature_text(shown, shown.feature->properties));
	}
	return list;
}

static json_t *describe_objects_at(const struct scene *scene, const struct map *map,
				   struct map_point point)
{
	struct vertex vertex = vertex_of(point);
	struct offset pixel = pixel_of(point);
	json_t *list = describe_features_at(scene, map, vertex);

	for (size_t i = map->layer_count; i-- > 0;) {
		size_t top = json_array_size(list);
		struct object_search search;

		object_search_start(&search, &map->layers[i]->objects,
				    rect_at(pixel.x, pixel.y, (struct size){ 1, 1 }));
		for (const struct object *object; (object = object_search_next(&search));) {
			if (object_holds(object, vertex) &&
			    json_array_insert_new(list, top, describe_object(map, object)) < 0) {
				json_decref(list);
				return NULL;
			}
		}
	}
	return list;
}

static json_t *describe_top(const struct scene *scene, const struct map *map,
			    struct map_point point)
{
	struct cell cell;
	const struct layer *layer =
		map_top_tile(map, pixel_of(point), scene->animation_clock.time, &cell);

	if (!layer)
		return json_null();
	return json_pack("{sssisi}", "layer", layer->name, "col", cell.col, "row", cell.row);
}

static json_t *describe_tiles(const struct map *map, struct cell cell)
{
	json_t *tiles = json_array();

	for (size_t i = map->layer_count; i-- > 0;) {
		const struct placed_tile *placed = layer_tile_at(map->layers[i], cell);

		if (placed)
			list_append(
				&tiles,
				json_pack("{sssissso}", "layer", map->layers[i]->name, "gid",
					  (int)(placed->gid & ~GID_FLAGS), "class",
					  or_empty(placed->tile->class_name), "properties",
					  properties_resolve(PROPERTIES_OF(placed->tile), NULL)));
	}
	return tiles;
}

static void put_pick_on_map(json_t **object, const struct scene *scene, struct place place)
{
	const struct map *map = place.floor;
	struct cell cell = grid_cell_at(&map->grid, place.probe);
	const struct item *item =
		place.control || map != scene->map
			? place.control
			: items_pick(scene->items, map, camera_projection(&scene->camera),
				     place.probe);

	describe_place_into(object, place);
	object_put(object, "tiles", describe_tiles(map, cell));
	object_put(object, "objects", describe_objects_at(scene, map, place.probe));
	object_put(object, "top", describe_top(scene, map, place.probe));
	object_put(object, "item", item ? json_string(item->common.id) : json_null());
	object_put(object, "blocked", json_boolean(map_is_blocked(map, cell)));
}

static void put_nothing_beneath(json_t **object)
{
	object_put(object, "tiles", json_array());
	object_put(object, "objects", json_array());
	object_put(object, "top", json_null());
}

static void put_pick_without_map(json_t **object, const struct item *control)
{
	static const char *const unknown[] = { "col", "row", "map_x", "map_y", "floor" };

	for (size_t i = 0; i < LENGTH(unknown); i++)
		object_put(object, unknown[i], json_null());
	object_put(object, "inside", json_false());
	object_put(object, "item", json_string(control->common.id));
	object_put(object, "blocked", json_false());
	put_nothing_beneath(object);
}

static void put_pick(json_t **object, const struct scene *scene, struct place place)
{
	const struct item *control = place.control;

	if (scene->map)
		put_pick_on_map(object, scene, place);
	else
		put_pick_without_map(object, control);
	if (control && control->kind->control->describe_part)
		control->kind->control->describe_part(&control->content, place.pixel, object);
}

json_t *describe_pick(const struct scene *scene, struct place place)
{
	json_t *pick = json_object();

	put_pick(&pick, scene, place);
	return pick;
}

json_t *describe_tap(const struct scene *scene, struct tap tap)
{
	struct place place = place_on_screen(scene, tap.at);
	json_t *value = json_pack("{sisi}", "x", place.pixel.x, "y", place.pixel.y);

	place.control = tap.control;
	put_pick(&value, scene, place);
	/* It goes no further, so a script does not act on a shop that is under a button. */
	if (tap.control)
		put_nothing_beneath(&value);
	return value;
}
