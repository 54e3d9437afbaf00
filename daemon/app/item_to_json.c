/* The part of describe.h that is about items. */
#include <math.h>

#include "app/to_json.h"
#include "protocol/commands.h"
#include "protocol/wire.h"

static void put_marker(json_t **object, const struct scene *scene, const struct item *item)
{
	const struct marker_style *style = &item->marker.appearance.style;
	const struct param *anchors = param_find(commands[COMMAND_MARKER].params, "anchor");
	struct marker_transform transform = style->transform;

	object_put(object, "label", style->label ? json_string(style->label) : json_null());
	object_put(object, "color", wire_color(style->color));
	object_put(object, "gid", style->gid ? json_integer(style->gid) : json_null());
	object_put(object, "size",
		   isnan(transform.size) ? json_null() : wire_number(transform.size));
	object_put(object, "angle", wire_number(transform.degrees));
	object_put(object, "anchor",
		   transform.anchor == ANCHOR_NONE
			   ? json_null()
			   : json_string(anchors->choices[transform.anchor]));
	object_put(object, "layer", style->layer ? json_string(style->layer->name) : json_null());
	object_put(object, "moving", json_boolean(motion_moves(scene, item)));
}

static void put_outline(json_t **object, const struct polyline *polyline)
{
	object_put(object, "color", wire_color(polyline->style.color));
	object_put(object, "width", wire_number(polyline->style.width));
	object_put(object, "point_count", json_integer((json_int_t)polyline->count));
}

static void put_panel(json_t **object, const struct panel *panel)
{
	object_put(object, "col", json_null());
	object_put(object, "row", json_null());
	object_put(object, "text", json_string(panel->style.text ? panel->style.text : ""));
	object_put(object, "rect", describe_rect(panel->rect));
}

json_t *describe_item(const struct scene *scene, const struct item *item)
{
	json_t *value = json_pack("{sssssoso}", "id", item->common.id, "kind",
				  item_kind_name(item->kind), "z", wire_number(item->common.z),
				  "ttl", wire_number((double)item->common.ttl / USEC_PER_MSEC));

	if (item->kind == ITEM_PANEL) {
		put_panel(&value, item->panel);
		return value;
	}
	describe_place_into(&value, scene->map, place_of_item(item));
	if (item->kind == ITEM_MARKER)
		put_marker(&value, scene, item);
	else
		put_outline(&value, item->polyline);
	return value;
}
