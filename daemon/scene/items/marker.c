#include "scene/items/marker.h"

#include <math.h>

#include "base/json_build.h"
#include "protocol/commands.h"
#include "protocol/wire.h"
#include "scene/labels/object_labels.h"

/* Twice as far out as the view can go, less room for a picture. */
#define FARTHEST ((1 << 30) - (1 << 24))
#define LABEL_GAP 1

static void marker_clear(void *content)
{
	struct marker *marker = content;

	artwork_release(marker->picture);
	artwork_release(marker->label);
	artwork_release(marker->style.source);
}

static bool get_picture(struct marker *marker, struct artwork_request *artworks,
			struct error *error)
{
	const struct marker_style *style = &marker->style;

	if (style->transform.size == 0)
		return true;
	marker->picture =
		style->source ? artwork_transform(artworks, style->source, &style->transform, error)
			      : artwork_of_dot(artworks, style->color, &style->transform, error);
	return marker->picture != NULL;
}

static bool get_label(struct marker *marker, const struct item_context *context,
		      struct error *error)
{
	const char *text = marker->style.label;

	marker->style.label = NULL;
	if (!text || !*text)
		return true;
	marker->label = artwork_of_label(context->artworks, text, context->font,
					 marker->style.label_style, error);
	if (marker->label)
		marker->style.label = artwork_text(marker->label);
	return marker->label != NULL;
}

static bool marker_init(void *content, const struct item_context *context, struct error *error)
{
	struct marker *marker = content;

	marker->picture = marker->label = NULL;
	marker->is_away = context->map && context->map->floor_id != marker->floor_id;
	marker->style.transform.stands = marker->style.layer != NULL;
	artwork_hold(marker->style.source);
	if (get_picture(marker, context->artworks, error) && get_label(marker, context, error))
		return true;
	marker_clear(marker);
	return false;
}

static unsigned marker_traits(const void *content)
{
	const struct marker *marker = content;

	return (marker->label ? ITEM_HAS_TEXT : 0) | (marker->style.layer ? ITEM_STANDS : 0) |
	       (marker->picture && marker->picture->animation.count > 1 ? ITEM_ANIMATED : 0);
}

static struct box marker_extent(const void *content)
{
	const struct marker *marker = content;

	return (struct box){ marker->at, marker->at };
}

static void marker_rescale(void *content, double factor)
{
	struct marker *marker = content;

	marker->at = vertex_scaled(marker->at, factor);
	marker->style.min_zoom /= factor;
	marker->style.max_zoom /= factor;
}

static int marker_floor(const void *content)
{
	return ((const struct marker *)content)->floor_id;
}

static void marker_show_floor(void *content, int floor_id)
{
	((struct marker *)content)->is_away = marker_floor(content) != floor_id;
}

static struct offset pixel_at(struct vertex point)
{
	return (struct offset){ (int32_t)floor(MIN(MAX(point.x, -FARTHEST), FARTHEST)),
				(int32_t)floor(MIN(MAX(point.y, -FARTHEST), FARTHEST)) };
}

/* For one that stands: the map pixel that its picture is placed from. */
static struct offset marker_foot(const struct marker *marker)
{
	struct offset shift = layer_whole_shift(marker->style.layer);
	const struct artwork *picture = marker->picture;

	return pixel_at((struct vertex){ marker->at.x + shift.x - (picture ? picture->lag_x : 0),
					 marker->at.y + shift.y - (picture ? picture->lag_y : 0) });
}

static struct rect box_of(const struct artwork *artwork, struct offset foot)
{
	return artwork ? rect_moved(artwork->reach, foot.x, foot.y) : (struct rect){ 0 };
}

struct marker_layout marker_lay_out(const struct marker *marker, struct projection projection)
{
	struct marker_layout layout = { 0 };

	if (marker->is_away ||
	    !zoom_is_within(projection.zoom, marker->style.min_zoom, marker->style.max_zoom))
		return layout;
	if (marker->style.layer) {
		struct offset foot = marker_foot(marker);
		struct rect box = box_of(marker->picture, foot);

		layout.foot = pixel_at(project(projection, (struct vertex){ foot.x, foot.y }));
		if (!rect_is_empty(box))
			layout.box = map_to_world(box, projection);
	} else {
		layout.foot = pixel_at(project(projection, marker->at));
		layout.box = box_of(marker->picture, layout.foot);
	}
	if (!marker->label)
		return layout;

	/* From the picture's own reach, since a rounded box would make the label tremble. */
	struct rect reach = marker->picture ? marker->picture->reach : (struct rect){ 0 };
	double scale = marker->style.layer ? projection.zoom : 1;

	layout.label_foot = layout.foot;
	if (rect_is_empty(reach))
		layout.label_foot.y -= (marker->label->reach.y0 + marker->label->reach.y1) / 2;
	else
		layout.label_foot.y += (int32_t)ceil(reach.y1 * scale) + LABEL_GAP;
	if (marker->style.transform.anchor != ANCHOR_NONE)
		layout.label_foot.x += (int32_t)((reach.x0 + reach.x1) * scale / 2);
	layout.label_box = box_of(marker->label, layout.label_foot);
	return layout;
}

struct standing_sprite marker_standing(const struct marker *marker, const struct map *map,
				       uint64_t time)
{
	struct standing_sprite sprite = {
		.picture = artwork_sprite(marker->picture, time, &(uint64_t){ 0 }),
		.foot = marker_foot(marker),
		.layer = marker->style.layer,
	};

	sprite.box = box_of(marker->picture, sprite.foot);
	sprite.depth = sprite.layer->kind->depth(map, &sprite, marker->at);
	return sprite;
}

static struct rect marker_bounds(const void *content, struct projection projection)
{
	struct marker_layout layout = marker_lay_out(content, projection);

	return rect_hull(layout.box, layout.label_box);
}

static void marker_damage(const void *content, struct projection projection, struct rect view,
			  struct region *damage)
{
	region_add(damage, rect_intersection(marker_bounds(content, projection), view));
}

bool marker_label_holds(const struct marker *marker, struct projection projection,
			struct offset pixel)
{
	return marker_shows_label(marker) &&
	       rect_holds(marker_lay_out(marker, projection).label_box, pixel.x, pixel.y);
}

static void paint_label(const struct marker *marker, const struct marker_layout *layout,
			const struct canvas *canvas)
{
	if (marker_shows_label(marker) && rect_overlaps(layout->label_box, canvas->rect))
		canvas_draw_sprite(canvas, marker->label->sprites, layout->label_foot,
				   marker_alpha(marker));
}

void marker_paint_label(const struct marker *marker, const struct item_painter *painter)
{
	struct marker_layout layout = marker_lay_out(marker, painter->projection);

	paint_label(marker, &layout, painter->canvas);
}

/* These two are about what floats. The picture of one that stands is a part of its layer. */
static bool marker_holds(const void *content, struct projection projection, struct offset pixel)
{
	const struct marker *marker = content;

	return marker_label_holds(marker, projection, pixel) ||
	       (!marker->style.layer &&
		rect_holds(marker_lay_out(marker, projection).box, pixel.x, pixel.y));
}

static void marker_paint(const void *content, const struct item_painter *painter)
{
	const struct marker *marker = content;
	const struct canvas *canvas = painter->canvas;
	struct marker_layout layout = marker_lay_out(marker, painter->projection);

	/* The boxes are tested first, since the sprites are seldom in the processor's cache. */
	if (!marker->style.layer && rect_overlaps(layout.box, canvas->rect))
		canvas_draw_sprite(canvas,
				   artwork_sprite(marker->picture, painter->time, &(uint64_t){ 0 }),
				   layout.foot, 255);
	if (!painter->leaves_labels)
		paint_label(marker, &layout, canvas);
}

static void marker_describe(const void *content, json_t **object)
{
	const struct marker_style *style = &((const struct marker *)content)->style;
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
	object_put(object, "label_size", json_integer(style->label_style.size));
	object_put(object, "label_color", wire_color(style->label_style.color));
	object_put(object, "halo", describe_halo(style->label_style));
	object_put(object, "priority", wire_number(style->priority));
	object_put(object, "min_zoom", describe_zoom_limit(style->min_zoom));
	object_put(object, "max_zoom", describe_zoom_limit(style->max_zoom));
}

ITEM_KIND(marker, struct marker, marker);
