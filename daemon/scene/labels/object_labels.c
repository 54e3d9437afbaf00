#include "scene/labels/object_labels.h"

#include <string.h>

#include "base/json_build.h"
#include "scene/artwork/cache.h"
#include "scene/items/line_area.h"
#include "scene/items/store.h"

const struct layer *object_labels_layer(const struct object_labels_style *style,
					const struct map *map)
{
	const struct layer *found = NULL;

	for (size_t i = 0; i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];

		if (layer->kind == &object_layer && strcmp(layer->name, style->layer) == 0 &&
		    (!found || layer->id == style->layer_id))
			found = layer;
	}
	return found;
}

/* What it names may have gone. It then has no labels until that is back. */
static struct label_source find_source(const struct object_labels_style *style,
				       const struct item_context *context)
{
	const struct map *map = context->map;
	const struct item *item =
		style->is_overlay ? items_find(context->items, style->layer) : NULL;
	struct label_source source = { map, .property = style->property };

	if (item && item->traits & ITEM_HAS_FEATURES)
		source.overlay = drawing_of(&item->content);
	if (map && !style->is_overlay)
		source.layer = object_labels_layer(style, map);
	return source;
}

static bool labels_init(void *content, const struct item_context *context, struct error *error)
{
	struct object_labels *labels = content;
	struct object_labels_style *style = &labels->style;
	struct label_source source =
		labels->has_given_up ? (struct label_source){ 0 } : find_source(style, context);

	source.previous = labels->sheet;
	labels->sheet = artwork_of_label_sheet(context->artworks, &source, context->font,
					       style->label, error);
	if (!labels->sheet)
		return false;

	size_t size = object_labels_count(labels) * sizeof(*labels->are_shown);
	size_t layer_size = strlen(style->layer) + 1;
	size_t property_size = style->property ? strlen(style->property) + 1 : 0;

	labels->pool = &context->artworks->cache->pool;
	labels->are_shown = pool_alloc(labels->pool, 1, size + layer_size + property_size, error);
	if (!labels->are_shown) {
		artwork_release(labels->sheet);
		return false;
	}

	char *texts = (char *)labels->are_shown + size;

	style->layer = memcpy(texts, style->layer, layer_size);
	if (style->property)
		style->property = memcpy(texts + layer_size, style->property, property_size);
	labels->scale = source.overlay ? source.overlay->scale : 1;
	labels->alpha = source.layer ? layer_alpha(source.layer) : 255;
	labels->declutter = &context->items->declutter;
	labels->map_serial = context->map ? context->map->serial : 0;
	labels->shown_count = 0;
	labels->has_given_up = false;
	return true;
}

/* An overlay's may lag behind its file, but another map's names would mislead. */
bool object_labels_give_up(struct object_labels *labels, const struct item_context *context,
			   const struct error *error)
{
	labels->has_given_up =
		error->code != ERROR_NOT_NOW ||
		(!labels->style.is_overlay && labels->map_serial != context->map->serial);
	return labels->has_given_up;
}

static void labels_clear(void *content)
{
	struct object_labels *labels = content;

	pool_free(labels->pool, labels->are_shown);
	artwork_release(labels->sheet);
}

static unsigned labels_traits(const void *content)
{
	return ITEM_HAS_TEXT | ITEM_HAS_LABELS;
}

static struct box labels_extent(const void *content)
{
	const struct object_labels *labels = content;

	return box_scaled(label_sheet_of(labels->sheet)->box, labels->scale);
}

static void labels_rescale(void *content, double factor)
{
	struct object_labels *labels = content;

	labels->scale *= factor;
	labels->style.min_zoom /= factor;
}

/* They are made again for each floor that is shown, from its layer of the same name. */
static int labels_floor(const void *content)
{
	return EVERY_FLOOR;
}

static void labels_show_floor(void *content, int floor_id)
{
}

static bool are_visible(const struct object_labels *labels, struct projection projection)
{
	return labels->alpha > 0 && zoom_is_within(projection.zoom, labels->style.min_zoom, 0);
}

/* A label that is further from the view than rectangles reach has no box. */
struct rect object_label_box(const struct object_labels *labels, size_t index,
			     struct projection projection)
{
	const struct sheet_label *label = &label_sheet_of(labels->sheet)->labels[index];
	struct vertex at = project(projection, vertex_scaled(label->at, labels->scale));

	if (!are_visible(labels, projection) || MAX(fabs(at.x), fabs(at.y)) > 1.9 * WORLD_REACH)
		return (struct rect){ 0 };
	return rect_moved(label->box, (int32_t)floor(at.x), (int32_t)floor(at.y));
}

static struct rect labels_bounds(const void *content, struct projection projection)
{
	const struct object_labels *labels = content;
	struct rect reach = label_sheet_of(labels->sheet)->reach;

	if (object_labels_count(labels) == 0 || !are_visible(labels, projection))
		return (struct rect){ 0 };

	struct box box = project_box(projection, labels_extent(content));

	return rect_round((struct box){ { box.low.x + reach.x0, box.low.y + reach.y0 },
					{ box.high.x + reach.x1, box.high.y + reach.y1 } });
}

static void labels_damage(const void *content, struct projection projection, struct rect view,
			  struct region *damage)
{
	const struct object_labels *labels = content;

	for (size_t i = 0; i < object_labels_count(labels); i++) {
		if (labels->are_shown[i])
			region_add(damage, rect_intersection(
						   object_label_box(labels, i, projection), view));
	}
}

struct label_search {
	const struct object_labels *labels;
	const struct canvas *canvas; /* to paint them on, or NULL */
	bool has_found;
};

static void visit_label(void *data, struct spatial_index_entry *entry)
{
	struct label_search *search = data;
	const struct object_labels *labels = search->labels;
	const struct shown_label *shown = CONTAINER_OF(entry, struct shown_label, entry);

	if ((const void *)&shown->item->content != labels)
		return;

	const struct sheet_label *label = &label_sheet_of(labels->sheet)->labels[shown->number];
	struct offset foot = { entry->bounds.x0 - label->box.x0, entry->bounds.y0 - label->box.y0 };

	search->has_found = true;
	if (search->canvas)
		canvas_draw_sprite(search->canvas, &label->sprite, foot, labels->alpha);
}

static bool search_shown(struct label_search search, struct projection projection, struct rect rect)
{
	const struct declutter *declutter = search.labels->declutter;

	if (projections_equal(projection, declutter->placed_in))
		spatial_index_search(&declutter->shown,
				     &(struct spatial_index_search){ rect, visit_label, &search });
	return search.has_found;
}

static bool labels_holds(const void *content, struct projection projection, struct offset pixel)
{
	return search_shown((struct label_search){ .labels = content }, projection,
			    rect_at(pixel.x, pixel.y, (struct size){ 1, 1 }));
}

static void labels_paint(const void *content, const struct item_painter *painter)
{
	search_shown((struct label_search){ content, painter->canvas, false }, painter->projection,
		     painter->canvas->rect);
}

static void labels_describe(const void *content, json_t **object)
{
	const struct object_labels *labels = content;
	const struct object_labels_style *style = &labels->style;

	object_put(object, "layer", json_string(style->layer));
	object_put(object, "text", style->property ? json_string(style->property) : json_null());
	object_put(object, "size", json_integer(style->label.size));
	object_put(object, "color", wire_color(style->label.color));
	object_put(object, "halo", describe_halo(style->label));
	object_put(object, "priority", wire_number(style->priority));
	object_put(object, "min_zoom", describe_zoom_limit(style->min_zoom));
	object_put(object, "label_count", json_integer((json_int_t)object_labels_count(labels)));
	object_put(object, "shown_count", json_integer((json_int_t)labels->shown_count));
}

ITEM_KIND(labels, struct object_labels, labels);
