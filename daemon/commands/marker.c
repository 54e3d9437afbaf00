/* `marker`, `follow` and `steer`. */
#include <math.h>

#include "app/to_json.h"
#include "commands/item.h"
#include "commands/table.h"

/* Leaves a reference in `*fresh` if it made one. */
static bool read_source(const struct call *call, struct marker_style *style, struct artwork **fresh,
			struct error *error)
{
	struct scene *scene = call->scene;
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
	style->source = *fresh = has_image
					 ? artwork_of_file(scene->items->artwork_cache,
							   call_text(call, "image"), error)
					 : artwork_of_tile(scene->items->artwork_cache, scene->map,
							   scene->map_count, style->gid, error);
	return style->source != NULL;
}

static bool read_layer(const struct call *call, struct marker_style *style, struct error *error)
{
	if (!call_has(call, "layer"))
		return true;
	style->layer = NULL;
	if (call_has_null(call, "layer"))
		return true;
	style->layer = layer_find(call->scene->map, json_object_get(call->params, "layer"), error);
	if (style->layer && style->layer->kind == LAYER_GROUP)
		return fail(error, ERROR_PARAMS, "layer: \"%.200s\" is a group; name a layer in it",
			    style->layer->name);
	return style->layer != NULL;
}

static bool read_look(const struct call *call, const struct item *old,
		      struct appearance *appearance, struct error *error)
{
	struct marker_style style = old ? old->marker.appearance.style : (struct marker_style){ 0 };
	struct artwork *fresh = NULL;

	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_has(call, "label"))
		style.label = call_text(call, "label");
	if (call_sets(call, old, "size"))
		style.transform.size = json_is_number(json_object_get(call->params, "size"))
					       ? call_number(call, "size")
					       : NAN;
	if (call_has(call, "angle"))
		style.transform.degrees = call_number(call, "angle");
	if (call_sets(call, old, "anchor"))
		style.transform.anchor = (enum anchor)call_choice(call, "anchor");

	bool ok = read_layer(call, &style, error) && read_source(call, &style, &fresh, error) &&
		  appearance_init(appearance, call->scene->items->artwork_cache, &style,
				  scene_font(call->scene), error);

	artwork_release(fresh);
	return ok;
}

static bool only_moves(const struct call *call)
{
	return json_object_size(call->params) ==
	       (size_t)1 + call_has(call, "at") + call_has(call, "duration");
}

bool handle_marker(struct call *call, struct error *error)
{
	struct scene *scene = call->scene;
	struct item *old = call_item(call, ITEM_MARKER), *item = old;
	struct place place = { .point.scale = 1 };
	struct appearance appearance;

	if (!old && !call_has(call, "at"))
		return fail(error, ERROR_PARAMS, "at is missing: there is no marker \"%.200s\" yet",
			    call_text(call, "id"));
	if (call_has(call, "at") &&
	    !place_find(scene, json_object_get(call->params, "at"), &place, error))
		return false;
	if (old && only_moves(call)) {
		items_renew(scene->items, old);
	} else {
		struct item_common common = call_common(call, old);

		if (!read_look(call, old, &appearance, error))
			return false;
		item = items_put_marker(scene->items, &common, appearance, vertex_of(place.point),
					error);
	}
	if (old && call_has(call, "at"))
		motion_glide(scene, old, vertex_of(place.point), call_duration(call, "duration"),
			     clock_now());
	return call_reply_item(call, item, error);
}

static bool find_optional_marker(const struct call *call, struct item **marker, struct error *error)
{
	*marker = call_text(call, "id") ? call_marker(call, error) : NULL;
	return *marker || !call_text(call, "id");
}

bool handle_follow(struct call *call, struct error *error)
{
	const struct camera *camera = &call->scene->camera;
	struct item *marker;

	if (!find_optional_marker(call, &marker, error))
		return false;
	motion_follow(call->scene, marker);

	json_t *result = describe_camera(camera, camera->pose);

	object_put(&result, "id", marker ? json_string(marker->common.id) : json_null());
	return call_reply(call, result, error);
}

bool handle_steer(struct call *call, struct error *error)
{
	struct item *marker;

	if (!find_optional_marker(call, &marker, error))
		return false;
	motion_steer(call->scene, marker, call_number(call, "speed"), call_bool(call, "diagonal"));
	return call_reply(call, json_pack("{ss?}", "id", call_text(call, "id")), error);
}
