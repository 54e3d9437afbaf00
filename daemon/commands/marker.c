/* `marker`, `follow` and `steer`. */
#include <math.h>

#include "app/to_json.h"
#include "commands/handlers.h"
#include "commands/item.h"
#include "commands/prepare.h"

static bool read_source(const struct call *call, struct item_source *source,
			struct marker_style *style, struct error *error)
{
	bool has_image = call_text(call, "image"), has_gid = call_number(call, "gid") > 0;

	if (has_image && has_gid)
		return fail(error, ERROR_PARAMS, "give either image or gid");
	if (!has_image && !has_gid) {
		if (call_has_null(call, style->gid ? "gid" : "image")) {
			style->source = NULL;
			style->gid = 0;
		}
		return true;
	}
	style->gid = (uint32_t)call_number(call, "gid");
	style->gid_floor_id = source->map->floor_id;
	style->source = source->held =
		has_image ? artwork_of_file(source->artworks, call_text(call, "image"), error)
			  : artwork_of_tile(source->artworks, source->map, style->gid, error);
	return style->source != NULL;
}

static bool read_layer(const struct call *call, const struct map *map, struct marker_style *style,
		       struct error *error)
{
	if (!call_has(call, "layer"))
		return true;
	style->layer = NULL;
	if (call_has_null(call, "layer"))
		return true;
	style->layer = layer_find(map, json_object_get(call->params, "layer"), error);
	if (style->layer && style->layer->kind == &group_layer)
		return fail(error, ERROR_PARAMS, "layer: \"%.200s\" is a group; name a layer in it",
			    style->layer->name);
	if (style->layer && map_tiles(map))
		return fail(error, ERROR_PARAMS, "layer: on %s, markers can only float",
			    map->plan ? "an SVG" : "a tile pyramid");
	return style->layer != NULL;
}

static void read_label(const struct call *call, const void *old, struct marker_style *style)
{
	if (call_has(call, "label"))
		style->label = call_text(call, "label");
	if (call_sets(call, old, "label_size"))
		style->label_style.size = (int32_t)lround(call_number(call, "label_size"));
	if (call_sets(call, old, "label_color"))
		style->label_style.color = call_color(call, "label_color");
	if (call_has(call, "halo"))
		style->label_style.halo = call_color(call, "halo");
	if (call_has(call, "priority"))
		style->priority = call_number(call, "priority");
}

static bool read_zooms(const struct call *call, struct marker_style *style, struct error *error)
{
	if (call_has(call, "min_zoom"))
		style->min_zoom = call_number(call, "min_zoom");
	if (call_has(call, "max_zoom"))
		style->max_zoom = call_number(call, "max_zoom");
	return style->max_zoom == 0 || style->min_zoom <= style->max_zoom ||
	       fail(error, ERROR_PARAMS, "min_zoom (%g) must not be above max_zoom (%g)",
		    style->min_zoom, style->max_zoom);
}

/* Its layer and its tile are those of the floor that it is going to be on. */
static struct map *floor_for(const struct call *call, const struct item_source *source,
			     const struct marker *marker)
{
	const struct scene *scene = call->app->scene;
	struct place place;

	if (!scene->site || source->map->site != scene->site || scene->site->count == 1)
		return source->map;

	struct map *floor =
		site_floor(scene->site, call_has(call, "at") && call_place(call, "at", &place,
									   &(struct error){ 0 })
						? place.floor->floor_id
						: marker->floor_id);

	return floor ? floor : source->map;
}

static bool read_style(const struct call *call, struct item_source *source, void *content,
		       struct error *error)
{
	struct marker_style *style = &((struct marker *)content)->style;
	const void *old = source->old;

	source->map = floor_for(call, source, content);
	if (call_sets(call, old, "color"))
		style->color = call_color(call, "color");
	read_label(call, old, style);
	if (call_sets(call, old, "size"))
		style->transform.size = json_is_number(json_object_get(call->params, "size"))
						? call_number(call, "size")
						: NAN;
	if (call_has(call, "angle"))
		style->transform.degrees = call_number(call, "angle");
	if (call_sets(call, old, "anchor"))
		style->transform.anchor = (enum anchor)call_choice(call, "anchor");
	return read_zooms(call, style, error) && read_layer(call, source->map, style, error) &&
	       read_source(call, source, style, error);
}

static bool only_moves(const struct call *call)
{
	return json_object_size(call->params) ==
	       (size_t)1 + call_has(call, "at") + call_has(call, "duration");
}

void prepare_marker(struct call *call)
{
	const struct map *map = call->session->preparation->forecast.map;
	const char *name = call_text(call, "at");

	if (map && !only_moves(call) &&
	    (!name || forecast_find(call, name, NULL) || map_object_by_name(map, name) ||
	     site_has_floors(map->site) ||
	     features_named(call->app->scene->items, name, 0, NULL, NULL) > 0))
		prepare_item(call, &marker_kind, read_style);
}

static bool read_new_marker(const struct call *call, struct item_source *source, void *content,
			    struct error *error)
{
	struct place place;

	if (!call_has(call, "at"))
		return fail(error, ERROR_PARAMS, "at is missing: there is no marker \"%.200s\" yet",
			    call_text(call, "id"));
	if (!call_place(call, "at", &place, error))
		return false;
	((struct marker *)content)->at = vertex_of(place.point);
	((struct marker *)content)->floor_id = (int16_t)place.floor->floor_id;
	return read_style(call, source, content, error);
}

bool handle_marker(struct call *call, struct error *error)
{
	struct scene *scene = call->app->scene;
	struct item *item = call_item(call, &marker_kind);
	struct place place = { .point.scale = 1 };

	if (!item)
		return call_reply_item(call, put_item(call, &marker_kind, read_new_marker, error),
				       error);
	if (call_has(call, "at") && !call_place(call, "at", &place, error))
		return false;
	if (only_moves(call))
		items_renew(scene->items, item);
	else if (!put_item(call, &marker_kind, read_style, error))
		return false;
	if (call_has(call, "at"))
		motion_glide(scene, item, place.floor, vertex_of(place.point),
			     call_duration(call, "duration"), clock_now());
	if (item->common.ttl == 0)
		state_changed(call->app);
	return call_reply_item(call, item, error);
}

static bool find_optional_marker(const struct call *call, struct item **marker, struct error *error)
{
	*marker = call_text(call, "id") ? call_marker(call, error) : NULL;
	return *marker || !call_text(call, "id");
}

bool handle_follow(struct call *call, struct error *error)
{
	const struct camera *camera = &call->app->scene->camera;
	struct item *marker;

	if (!find_optional_marker(call, &marker, error))
		return false;
	motion_follow(call->app->scene, marker);
	state_changed(call->app);

	json_t *result = describe_camera(call->app->scene, camera->pose);

	object_put(&result, "id", marker ? json_string(marker->common.id) : json_null());
	return call_reply(call, result, error);
}

bool handle_steer(struct call *call, struct error *error)
{
	struct item *marker;

	if (!find_optional_marker(call, &marker, error))
		return false;
	motion_steer(call->app->scene, marker, call_number(call, "speed"),
		     call_bool(call, "diagonal"));
	state_changed(call->app);
	return call_reply(call, json_pack("{ss?}", "id", call_text(call, "id")), error);
}
