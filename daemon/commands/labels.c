/* `labels`. */
#include <math.h>
#include <string.h>

#include "commands/item.h"
#include "commands/prepare.h"
#include "map/layers/kind.h"
#include "scene/labels/object_labels.h"

static bool read_layer(const struct call *call, const struct map *map,
		       struct object_labels_style *style, struct error *error)
{
	const char *name = call_text(call, "layer");
	const struct item *item = name ? items_find(call->app->scene->items, name) : NULL;

	style->is_overlay = item && item->traits & ITEM_HAS_FEATURES;
	style->layer = name;
	if (style->is_overlay)
		return item != items_find(call->app->scene->items, call_text(call, "id")) ||
		       fail(error, ERROR_PARAMS,
			    "id: labels cannot take the place of their own overlay");

	const struct layer *layer = layer_find(map, json_object_get(call->params, "layer"), error);

	for (size_t i = 0; !layer && name && error->code == ERROR_NO_SUCH && i < map->site->count;
	     i++)
		layer = object_labels_layer(style, map->site->floors[i]);
	if (!layer && name && map_is_geographic(map))
		return fail(error, ERROR_NO_SUCH, "no overlay has the id \"%.200s\"", name);
	if (!layer)
		return false;
	style->layer = layer->name;
	style->layer_id = layer->id;
	return layer->kind == &object_layer ||
	       fail(error, ERROR_PARAMS, "layer: \"%.200s\" is not a layer of objects",
		    layer->name);
}

static void read_look(const struct call *call, const void *old, struct object_labels_style *style)
{
	if (call_has(call, "text"))
		style->property = call_text(call, "text");
	if (call_sets(call, old, "size"))
		style->label.size = (int32_t)lround(call_number(call, "size"));
	if (call_sets(call, old, "color"))
		style->label.color = call_color(call, "color");
	if (call_sets(call, old, "halo"))
		style->label.halo = call_color(call, "halo");
	if (call_has(call, "priority"))
		style->priority = call_number(call, "priority");
	if (call_has(call, "min_zoom"))
		style->min_zoom = call_number(call, "min_zoom");
}

static bool read_style(const struct call *call, struct item_source *source, void *content,
		       struct error *error)
{
	struct object_labels_style *style = &((struct object_labels *)content)->style;

	read_look(call, source->old, style);
	if (call_has(call, "layer"))
		return read_layer(call, source->map, style, error);
	return source->old ||
	       fail(error, ERROR_PARAMS, "layer is missing: there are no labels \"%.200s\" yet",
		    call_text(call, "id"));
}

/* The earlier member of the batch that makes the overlay which the call names, or NULL. */
static const struct call *find_overlay_call(const struct call *call)
{
	const char *name = call_text(call, "layer");

	for (const struct call *other = call; name && other-- > call->session->message->calls;) {
		if (prepared_overlay(other) && strcmp(call_text(other, "id"), name) == 0)
			return other;
	}
	return NULL;
}

/* The scene does not have that overlay yet, so its labels are asked for directly. */
static void request_sheet(const struct call *call, const struct drawing *overlay)
{
	struct preparation *preparation = call->session->preparation;
	const struct object_labels *old = (const struct object_labels *)forecast_find(
		call, call_text(call, "id"), &labels_kind);
	struct object_labels_style style = old ? old->style : (struct object_labels_style){ 0 };

	read_look(call, old, &style);
	artwork_release(artwork_of_label_sheet(
		&preparation->artworks,
		&(struct label_source){ .overlay = overlay, style.property, NULL },
		preparation->forecast.font, style.label, &(struct error){ 0 }));
}

void prepare_labels(struct call *call)
{
	const struct call *overlay = find_overlay_call(call);

	if (overlay && prepared_drawing(overlay))
		request_sheet(call, prepared_drawing(overlay));
	else if (!overlay && call->session->preparation->forecast.map)
		prepare_item(call, &labels_kind, read_style);
}

bool handle_labels(struct call *call, struct error *error)
{
	return call_reply_item(call, put_item(call, &labels_kind, read_style, error), error);
}
