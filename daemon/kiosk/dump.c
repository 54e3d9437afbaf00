#include "kiosk/dump.h"

#include <string.h>

#include "base/json_build.h"
#include "map/layers/kind.h"
#include "scene/items/line_area.h"
#include "scene/labels/object_labels.h"

/* What these need may be missing at the next start, and must not take the others with it. */
static const char *const lone_settings[] = { "home", "inset", "brightness", "idle_dim",
					     "blank_by" };

static void dump_map(struct request_writer *writer, const struct map_request *request)
{
	const char *layout = request->has_layout ? layout_name(request->layout) : NULL;
	const char *const *schemes = param_find(commands[COMMAND_LOAD].params, "scheme")->choices;
	const char *scheme =
		request->scheme == SCHEME_OWN ? NULL : schemes[request->scheme - SCHEME_XYZ];

	if (!request->path) {
		writer_request(writer, "demo", json_pack("{ss*}", "layout", layout));
		writer_request(writer, "remove", json_pack("{ss}", "id", "*"));
	} else if (request->cols > 0) {
		writer_request(writer, "new",
			       json_pack("{sssisisisiss}", "layout", layout, "cols", request->cols,
					 "rows", request->rows, "tile_width", request->tile.width,
					 "tile_height", request->tile.height, "tileset",
					 request->path));
	} else {
		writer_request(writer, "load",
			       json_pack("{ssss*ss*}", "path", request->path, "layout", layout,
					 "scheme", scheme));
	}
}

static void dump_settings(struct request_writer *writer, json_t *scripted)
{
	json_t *settings = json_object(), *value;
	const char *name;

	json_object_foreach(scripted, name, value)
		object_put(&settings, name, json_incref(value));
	for (size_t i = 0; i < LENGTH(lone_settings); i++)
		json_object_del(settings, lone_settings[i]);
	if (!settings || json_object_size(settings) > 0)
		writer_request(writer, "set", settings);
	else
		json_decref(settings);
}

static void dump_floor(struct request_writer *writer, const struct map *floor)
{
	if (floor->site->count > 1)
		writer_request(writer, "floor", json_pack("{ss}", "name", floor->floor_name));
}

/* Its name, which outlasts more edits of the file than its id; unless that is not its alone. */
static json_t *layer_reference(const struct map *map, const struct layer *layer)
{
	for (size_t i = 0; i < map->layer_count; i++) {
		if (map->layers[i] != layer && strcmp(map->layers[i]->name, layer->name) == 0)
			return json_integer(layer->id);
	}
	return json_string(layer->name);
}

static void dump_block(struct request_writer *writer, json_t *name, const struct layer *layer,
		       struct rect block)
{
	writer_open(writer, "set-tiles",
		    json_pack("{sOsisi}", "layer", name, "col", block.x0, "row", block.y0));
	writer_add(writer, ",\"gids\":[");

	uint32_t *gid = writer_add_rows(writer, rect_size(block));
	struct cells_cursor cursor = cells_cursor(&layer->cells);

	for (struct cell cell = { .row = block.y0 }; gid && cell.row < block.y1; cell.row++) {
		for (cell.col = block.x0; cell.col < block.x1; cell.col++) {
			uint32_t number = cells_get(&cursor, cell);

			*gid++ = number ? layer->tiles[number]->gid : 0;
		}
	}
	writer_add(writer, "]");
	writer_close(writer);
}

static void dump_layer(struct request_writer *writer, const struct map *map,
		       const struct layer *layer)
{
	const struct hash_table *chunks = &layer->edited.chunks;
	json_t *name = layer_reference(map, layer);

	if (layer->is_set_by_script)
		writer_request(writer, "layer",
			       json_pack("{sOsbsf}", "name", name, "visible", layer->visible,
					 "opacity", layer->opacity));
	for (size_t i = 0; i < chunks->capacity; i++) {
		if (!chunks->slots[i].value)
			continue;

		struct edited_chunk left = *(struct edited_chunk *)chunks->slots[i].value;

		for (struct rect block; !rect_is_empty(
			     block = edited_cells_take_block(left.edited, chunks->slots[i].key));)
			dump_block(writer, name, layer, block);
	}
	json_decref(name);
}

static void dump_layers(struct request_writer *writer, const struct map *floor)
{
	bool is_shown = false;

	for (size_t i = 0; i < floor->layer_count; i++) {
		if (!floor->layers[i]->is_set_by_script &&
		    floor->layers[i]->edited.chunks.count == 0)
			continue;
		if (!is_shown)
			dump_floor(writer, floor);
		is_shown = true;
		dump_layer(writer, floor, floor->layers[i]);
	}
}

/* Takes over the layer, which may be NULL. */
static void open_item(struct request_writer *writer, const struct item *item, json_t *layer)
{
	const char *label = item->kind == &marker_kind ? item->marker.style.label : NULL;

	writer_open(writer, item->kind->name,
		    json_pack("{ssso*ss*}", "id", item->common.id, "layer", layer, "label", label));
	writer_add(writer, item->common.request);
}

static void close_marker(struct request_writer *writer, const struct map *floor, struct vertex at)
{
	writer_add(writer, ",\"at\":");

	struct vertex *place = writer_add_places(writer, 1, floor->floor_name);

	if (place)
		*place = at;
	writer_close(writer);
}

/* It is written where it is going. One with another floor's tile starts on that floor. */
static void dump_marker(struct request_writer *writer, const struct site *site,
			const struct item *item)
{
	const struct marker *marker = &item->marker;
	const struct journey *journey = &marker->journey;
	struct stop end = { .waypoint.at = marker->is_moving ? journey->to.at : marker->at,
			    .floor_id = marker->floor_id };

	if (marker->is_moving && journey->rest)
		end = journey->rest[journey->count - 1];

	const struct map *floor = site_floor(site, end.floor_id);
	const struct layer *layer = end.floor_id == marker->floor_id
					    ? marker->style.layer
					    : map_layer_like(floor, marker->style.layer);
	json_t *reference = layer ? layer_reference(floor, layer) : NULL;
	const struct map *tiles =
		marker->style.gid ? site_floor(site, marker->style.gid_floor_id) : NULL;

	if (tiles && tiles != floor) {
		open_item(writer, item, NULL);
		close_marker(writer, tiles, end.waypoint.at);
		writer_open(writer, "marker",
			    json_pack("{ssso*}", "id", item->common.id, "layer", reference));
	} else {
		open_item(writer, item, reference);
	}
	close_marker(writer, floor, end.waypoint.at);
}

static void dump_line(struct request_writer *writer, const struct site *site,
		      const struct item *item)
{
	const struct drawing *drawing = drawing_of(&item->content);
	/* A route can be one point, and an object's shape two. */
	size_t least = drawing->count > 1 ? 1 : item->kind == &area_kind ? 3 : 2;
	const char *before = ",\"points\":[";

	open_item(writer, item, NULL);
	for (const struct polyline *path = drawing->paths; path < drawing->paths + drawing->count;
	     path++) {
		const struct map *floor = site_floor(site, path->floor_id);
		size_t count = MAX(path->count, least);

		if (!floor)
			continue;
		writer_add(writer, before);
		before = ",";

		struct vertex *points = writer_add_places(writer, count, floor->floor_name);

		for (size_t i = 0; points && i < count; i++)
			points[i] = vertex_scaled(path->points[MIN(i, path->count - 1)],
						  drawing->scale);
	}
	writer_add(writer, "]");
	writer_close(writer);
}

/* They can only be made on a floor that has their layer. Without one, they show nothing. */
static void dump_labels(struct request_writer *writer, const struct site *site,
			const struct item *item)
{
	const struct object_labels_style *style =
		&((const struct object_labels *)&item->content)->style;

	for (size_t i = 0; site && i < site->count; i++) {
		const struct layer *layer = object_labels_layer(style, site->floors[i]);

		if (layer) {
			dump_floor(writer, site->floors[i]);
			open_item(writer, item, layer_reference(site->floors[i], layer));
			writer_close(writer);
			return;
		}
	}
}

static bool lasts(const struct item *item)
{
	return item && item->common.ttl == 0;
}

/* The id of the overlay that it labels, or NULL. */
static const char *labelled_overlay(const struct item *item)
{
	const struct object_labels_style *style =
		&((const struct object_labels *)&item->content)->style;

	return item->kind == &labels_kind && style->is_overlay ? style->layer : NULL;
}

static void dump_item(struct request_writer *writer, const struct site *site,
		      const struct item *item)
{
	const char *overlay = labelled_overlay(item);

	if (item->kind == &marker_kind) {
		dump_marker(writer, site, item);
	} else if (item->kind == &line_kind || item->kind == &area_kind) {
		dump_line(writer, site, item);
	} else if (item->kind == &labels_kind && !overlay) {
		dump_labels(writer, site, item);
	} else {
		open_item(writer, item, overlay ? json_string(overlay) : NULL);
		writer_close(writer);
	}
}

/* The oldest first, but labels that are older than their overlay have to wait for it. */
static void dump_items(struct request_writer *writer, const struct scene *scene, bool are_late)
{
	const struct item *item;

	TAILQ_FOREACH(item, &scene->items->all, link) {
		const char *id = labelled_overlay(item);
		const struct item *overlay = id ? items_find(scene->items, id) : NULL;

		if (lasts(item) && (!id || (lasts(overlay) && overlay->kind == &overlay_kind)) &&
		    are_late == (overlay && overlay->generation > item->generation))
			dump_item(writer, scene->site, item);
	}
}

static void dump_view(struct request_writer *writer, const struct scene *scene)
{
	const struct steering *steering = &scene->motion.steering;
	struct camera_pose pose = camera_target(&scene->camera);
	struct vertex corner = camera_sees(&scene->camera, pose).low;

	if (lasts(steering->marker))
		writer_request(writer, "steer",
			       json_pack("{sssfsb}", "id", steering->marker->common.id, "speed",
					 steering->speed, "diagonal", steering->diagonal));
	if (lasts(scene->motion.followed))
		writer_request(writer, "follow",
			       json_pack("{ss}", "id", scene->motion.followed->common.id));
	dump_floor(writer, scene->map);
	writer_request(writer, "zoom", json_pack("{sf}", "factor", pose.zoom));
	writer_request(writer, "scroll-to", json_pack("{sfsf}", "x", corner.x, "y", corner.y));
}

void dump_scene(const struct app *app, struct request_writer *writer)
{
	const struct scene *scene = app->scene;
	const char *name;
	json_t *value;

	if (scene->site)
		dump_map(writer, &app->loader.shown);
	dump_settings(writer, app->config.scripted);
	for (size_t i = 0; scene->site && i < scene->site->count; i++)
		dump_layers(writer, scene->site->floors[i]);
	dump_items(writer, scene, false);
	dump_items(writer, scene, true);
	json_object_foreach(scene->closures, name, value)
		writer_request(writer, "block", json_pack("{ss}", "name", name));
	for (size_t i = 0; i < LENGTH(lone_settings); i++) {
		value = json_object_get(app->config.scripted, lone_settings[i]);
		if (value)
			writer_request(writer, "set", json_pack("{sO}", lone_settings[i], value));
	}
	if (scene->site)
		dump_view(writer, scene);
}
