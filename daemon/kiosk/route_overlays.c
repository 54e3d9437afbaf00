#include "kiosk/route_overlays.h"

#include <stdlib.h>

#include "map/properties.h"
#include "scene/items/line_area.h"

bool route_overlays_borrow(struct route_overlays *overlays, const struct items *items,
			   struct error *error)
{
	const struct item *item;

	if (TAILQ_EMPTY(&items->overlays))
		return true;
	overlays->all = calloc(MAX_OVERLAYS, sizeof(*overlays->all));
	if (!overlays->all)
		return fail_memory(error);
	TAILQ_FOREACH(item, &items->overlays, other_link) {
		struct drawing *drawing = drawing_lend(drawing_of(&item->content));

		overlays->all[overlays->count++] =
			(struct route_overlay){ drawing, drawing->scale, drawing->file->first_id,
						role_of_name(item->common.id) };
	}
	return true;
}

void route_overlays_return(struct route_overlays *overlays)
{
	for (size_t i = 0; i < overlays->count; i++)
		drawing_return(overlays->all[i].drawing);
	free(overlays->all);
	*overlays = (struct route_overlays){ 0 };
}

static bool add_path(struct shapes *shapes, struct shape shape, const struct polyline *path,
		     double scale, struct error *error)
{
	shape.is_area = path->style.is_area;
	shape.outline = (struct polygon){
		pool_alloc(shapes->pool, path->count, sizeof(struct vertex), error), path->count
	};
	for (size_t i = 0; shape.outline.corners && i < path->count; i++)
		shape.outline.corners[i] = vertex_scaled(path->points[i], scale);
	return shape.outline.corners && shapes_add(shapes, shape, error);
}

static bool add_feature(const struct route_overlay *overlay, size_t number, struct shapes *shapes,
			uint32_t floor, struct error *error)
{
	const struct drawing *drawing = overlay->drawing;
	const struct overlay_file *file = drawing->file;
	const struct feature *feature = &file->features[number];
	size_t end = number + 1 < file->count ? feature[1].first_path : drawing->count;
	struct shape shape = { overlay->first_id + (int32_t)number,
			       file->texts + feature->name,
			       file->texts + feature->class_name,
			       overlay->role,
			       floor,
			       .inner = vertex_scaled(feature->inner, overlay->scale) };

	if (!properties_walk_cost(
		    NULL, (struct property_sources){ { file->texts + feature->properties } },
		    &shape.cost, error))
		return false;
	if (overlay->role == ROLE_COLLISION)
		shape.cost = INFINITY;
	for (size_t i = feature->first_path; i < end && shapes_want(shapes, &shape); i++) {
		if (!add_path(shapes, shape, &drawing->paths[i], overlay->scale, error))
			return false;
	}
	return true;
}

bool route_overlays_add(const struct route_overlays *overlays, struct shapes *shapes,
			uint32_t floor, struct error *error)
{
	for (size_t i = 0; i < overlays->count; i++) {
		for (size_t j = 0; j < overlays->all[i].drawing->file->count; j++) {
			if (!add_feature(&overlays->all[i], j, shapes, floor, error))
				return false;
		}
	}
	return true;
}
