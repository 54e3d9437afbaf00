#include "scene/items/marker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "nav/collision.h"
#include "scene/camera.h"

/* Twice as far out as the view can go, less room for a picture. */
#define FARTHEST ((1 << 30) - (1 << 24))
#define LABEL_GAP 1

static bool draw_picture(struct appearance *appearance, struct artwork_cache *artwork_cache,
			 struct error *error)
{
	const struct marker_style *style = &appearance->style;

	if (style->transform.size == 0)
		return true;
	appearance->picture =
		style->source
			? artwork_transform(artwork_cache, style->source, &style->transform, error)
			: artwork_of_dot(artwork_cache, style->color, &style->transform, error);
	return appearance->picture != NULL;
}

static bool draw_label(struct appearance *appearance, struct artwork_cache *artwork_cache,
		       const char *text, const char *family, struct error *error)
{
	if (!text || !*text)
		return true;
	appearance->style.label = strdup(text);
	if (!appearance->style.label)
		return fail_memory(error);
	appearance->label = artwork_of_label(artwork_cache, text, family, error);
	return appearance->label != NULL;
}

bool appearance_init(struct appearance *appearance, struct artwork_cache *artwork_cache,
		     const struct marker_style *style, const char *family, struct error *error)
{
	*appearance = (struct appearance){ .style = *style };
	appearance->style.label = NULL;
	appearance->style.transform.stands = style->layer != NULL;
	artwork_hold(style->source);
	if (draw_picture(appearance, artwork_cache, error) &&
	    draw_label(appearance, artwork_cache, style->label, family, error))
		return true;
	appearance_clear(appearance);
	return false;
}

void appearance_clear(struct appearance *appearance)
{
	artwork_release(appearance->picture);
	artwork_release(appearance->label);
	artwork_release(appearance->style.source);
	free((char *)appearance->style.label);
	*appearance = (struct appearance){ 0 };
}

static struct offset pixel_at(double x, double y)
{
	return (struct offset){ (int32_t)floor(MIN(MAX(x, -FARTHEST), FARTHEST)),
				(int32_t)floor(MIN(MAX(y, -FARTHEST), FARTHEST)) };
}

struct offset marker_foot(const struct marker *marker)
{
	struct offset shift = layer_whole_shift(marker->appearance.style.layer);
	const struct artwork *picture = marker->appearance.picture;

	return pixel_at(marker->at.x + shift.x - (picture ? picture->lag_x : 0),
			marker->at.y + shift.y - (picture ? picture->lag_y : 0));
}

static struct rect box_of(const struct artwork *artwork, struct offset foot)
{
	return artwork ? rect_moved(artwork->reach, foot.x, foot.y) : (struct rect){ 0 };
}

struct marker_layout marker_lay_out(const struct marker *marker, int32_t zoom)
{
	const struct appearance *appearance = &marker->appearance;
	double factor = zoom_factor(zoom);
	struct marker_layout layout = { 0 };

	if (appearance->style.layer) {
		struct offset foot = marker_foot(marker);
		struct rect box = box_of(appearance->picture, foot);

		layout.foot = pixel_at(foot.x * factor, foot.y * factor);
		if (!rect_is_empty(box))
			layout.box = map_to_world(box, zoom);
	} else {
		layout.foot = pixel_at(marker->at.x * factor, marker->at.y * factor);
		layout.box = box_of(appearance->picture, layout.foot);
	}
	if (!appearance->label)
		return layout;

	/* From the picture's own reach, since a rounded box would make the label tremble. */
	struct rect reach = appearance->picture ? appearance->picture->reach : (struct rect){ 0 };
	double scale = appearance->style.layer ? factor : 1;

	layout.label_foot = layout.foot;
	if (rect_is_empty(reach))
		layout.label_foot.y -=
			(appearance->label->reach.y0 + appearance->label->reach.y1) / 2;
	else
		layout.label_foot.y += (int32_t)ceil(reach.y1 * scale) + LABEL_GAP;
	if (appearance->style.transform.anchor != ANCHOR_NONE)
		layout.label_foot.x += (int32_t)((reach.x0 + reach.x1) * scale / 2);
	layout.label_box = box_of(appearance->label, layout.label_foot);
	return layout;
}

/* How many objects come before a foot with this y, if they are in order from the top. */
static size_t count_above(const struct object_index *objects, int32_t y)
{
	size_t low = 0, high = objects->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (objects->all[middle]->foot.y <= y)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * Objects are not in order from the top on an isometric map, or when they go by the file's. So
 * those that it overlaps decide: it comes after the higher ones, unless a lower one comes first.
 */
static int32_t depth_among_objects(const struct marker *marker, const struct object_index *objects)
{
	struct offset foot = marker_foot(marker);
	struct rect box = box_of(marker->appearance.picture, foot);
	size_t before = count_above(objects, foot.y), count = object_index_search(objects, box);

	for (size_t i = 0; i < count; i++) {
		const struct object *object = objects->found[i];

		if (!object->placed)
			continue;
		if (object->foot.y > foot.y)
			return (int32_t)MIN(before, object->order) - 1;
		before = MAX(before, object->order + 1);
	}
	return (int32_t)before - 1;
}

/* Among tiles it goes by its cell, so that the tile that it is on never covers it. */
int32_t marker_depth(const struct marker *marker, const struct grid *grid)
{
	const struct layer *layer = marker->appearance.style.layer;

	if (layer->kind != LAYER_TILE)
		return layer->kind == LAYER_OBJECT ? depth_among_objects(marker, &layer->objects)
						   : INT32_MAX;

	struct map_point center = grid_cell_center(grid, cell_under(grid, marker->at));

	return (int32_t)floor_div(center.y + grid_box(grid).height, 2) + layer_whole_shift(layer).y;
}
