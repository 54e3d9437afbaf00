#include "scene/items/marker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "nav/collision.h"
#include "scene/camera.h"

/* Twice as far out as the view can go, less room for a picture. */
#define FARTHEST ((1 << 30) - (1 << 24))
#define LABEL_GAP 1

static bool draw_picture(struct look *look, struct studio *studio, struct error *error)
{
	const struct marker_style *style = &look->style;

	if (style->posture.size == 0)
		return true;
	look->picture = style->source
				? artwork_pose(studio, style->source, &style->posture, error)
				: artwork_of_dot(studio, style->color, &style->posture, error);
	return look->picture != NULL;
}

static bool draw_label(struct look *look, struct studio *studio, const char *text,
		       const char *family, struct error *error)
{
	if (!text || !*text)
		return true;
	look->style.label = strdup(text);
	if (!look->style.label)
		return fail_memory(error);
	look->label = artwork_of_label(studio, text, family, error);
	return look->label != NULL;
}

bool look_init(struct look *look, struct studio *studio, const struct marker_style *style,
	       const char *family, struct error *error)
{
	*look = (struct look){ .style = *style };
	look->style.label = NULL;
	look->style.posture.stands = style->layer != NULL;
	artwork_hold(style->source);
	if (draw_picture(look, studio, error) &&
	    draw_label(look, studio, style->label, family, error))
		return true;
	look_clear(look);
	return false;
}

void look_clear(struct look *look)
{
	artwork_release(look->picture);
	artwork_release(look->label);
	artwork_release(look->style.source);
	free((char *)look->style.label);
	*look = (struct look){ 0 };
}

static struct offset pixel_at(double x, double y)
{
	return (struct offset){ (int32_t)floor(MIN(MAX(x, -FARTHEST), FARTHEST)),
				(int32_t)floor(MIN(MAX(y, -FARTHEST), FARTHEST)) };
}

struct offset marker_foot(const struct marker *marker)
{
	struct offset shift = layer_whole_shift(marker->look.style.layer);
	const struct artwork *picture = marker->look.picture;

	return pixel_at(marker->at.x + shift.x - (picture ? picture->lag_x : 0),
			marker->at.y + shift.y - (picture ? picture->lag_y : 0));
}

static struct rect box_of(const struct artwork *artwork, struct offset foot)
{
	return artwork ? rect_moved(artwork->reach, foot.x, foot.y) : (struct rect){ 0 };
}

struct marker_layout marker_lay_out(const struct marker *marker, int32_t zoom)
{
	const struct look *look = &marker->look;
	double factor = zoom_factor(zoom);
	struct marker_layout layout = { 0 };

	if (look->style.layer) {
		struct offset foot = marker_foot(marker);
		struct rect box = box_of(look->picture, foot);

		layout.foot = pixel_at(foot.x * factor, foot.y * factor);
		if (!rect_is_empty(box))
			layout.box = map_to_world(box, zoom);
	} else {
		layout.foot = pixel_at(marker->at.x * factor, marker->at.y * factor);
		layout.box = box_of(look->picture, layout.foot);
	}
	if (!look->label)
		return layout;

	/* From the picture's own reach, since a rounded box would make the label tremble. */
	struct rect reach = look->picture ? look->picture->reach : (struct rect){ 0 };
	double scale = look->style.layer ? factor : 1;

	layout.label_foot = layout.foot;
	if (rect_is_empty(reach))
		layout.label_foot.y -= (look->label->reach.y0 + look->label->reach.y1) / 2;
	else
		layout.label_foot.y += (int32_t)ceil(reach.y1 * scale) + LABEL_GAP;
	if (look->style.posture.anchor != ANCHOR_NONE)
		layout.label_foot.x += (int32_t)((reach.x0 + reach.x1) * scale / 2);
	layout.label_box = box_of(look->label, layout.label_foot);
	return layout;
}

/* How many objects come before a foot with this y, if they are in order from the top. */
static size_t count_above(const struct objects *objects, int32_t y)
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
static int32_t depth_among_objects(const struct marker *marker, const struct objects *objects)
{
	struct offset foot = marker_foot(marker);
	struct rect box = box_of(marker->look.picture, foot);
	size_t before = count_above(objects, foot.y), count = objects_search(objects, box);

	for (size_t i = 0; i < count; i++) {
		const struct object *object = objects->found[i];

		if (!object->stamp)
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
	const struct layer *layer = marker->look.style.layer;

	if (layer->kind != LAYER_TILE)
		return layer->kind == LAYER_OBJECT ? depth_among_objects(marker, &layer->objects)
						   : INT32_MAX;

	struct map_point center = grid_cell_center(grid, cell_under(grid, marker->at));

	return (int32_t)floor_div(center.y + grid_box(grid).height, 2) + layer_whole_shift(layer).y;
}
