/* The commands that make and change lines and areas. */
#include "commands/item.h"
#include "commands/table.h"
#include "scene/place.h"

static bool find_point(const struct call *call, const json_t *points, size_t index,
		       struct place *place, struct error *error)
{
	if (place_find(call->scene, json_array_get(points, index), place, error))
		return true;
	error_locate(error, "points[%zu]", index);
	return false;
}

static bool fail_too_few(bool is_area, size_t count, struct error *error)
{
	return fail(error, ERROR_PARAMS, "%s; \"points\" has %zu",
		    is_area ? "an area needs at least 3 points, or one object or cell"
			    : "a line needs at least 2 points",
		    count);
}

static bool find_shape(const struct call *call, const json_t *points, struct pool *pool,
		       struct polygon *shape, struct error *error)
{
	const struct grid *grid = &call->scene->map->grid;
	struct place place;

	if (!find_point(call, points, 0, &place, error))
		return false;
	if (json_object_get(json_array_get(points, 0), "col"))
		return cell_polygon(grid_cell_at(grid, place.probe), grid, pool, shape, error);
	if (!place.object)
		return fail_too_few(true, 1, error);
	if (place.object->vertex_count > WIRE_MAX_POINTS)
		return fail(error, ERROR_LIMIT, "object %d has %zu points, and the most is %d",
			    place.object->id, place.object->vertex_count, WIRE_MAX_POINTS);
	return object_polygon(place.object, grid, pool, shape, error);
}

static bool find_points(const struct call *call, bool is_area, struct pool *pool,
			struct polygon *shape, struct error *error)
{
	const json_t *points = json_object_get(call->params, "points");
	size_t count = json_array_size(points);

	if (count > WIRE_MAX_POINTS)
		return fail(error, ERROR_LIMIT, "\"points\" has %zu, and the most is %d", count,
			    WIRE_MAX_POINTS);
	if (is_area && count == 1)
		return find_shape(call, points, pool, shape, error);
	if (count < (is_area ? 3 : 2))
		return fail_too_few(is_area, count, error);
	*shape = (struct polygon){ pool_alloc(pool, count, sizeof(struct vertex), error), count };
	if (!shape->corners)
		return false;
	for (size_t i = 0; i < count; i++) {
		struct place place;

		if (!find_point(call, points, i, &place, error))
			return false;
		shape->corners[i] =
			(struct vertex){ map_point_x(place.point), map_point_y(place.point) };
	}
	return true;
}

static struct polyline *make_outline(const struct call *call, const struct item *old, bool is_area,
				     struct error *error)
{
	struct pool scratch = { .budget = call->scene->items->pool.budget };
	struct polyline_style style =
		old ? old->polyline->style : (struct polyline_style){ .is_area = is_area };
	struct polyline *polyline = NULL;
	struct polygon shape;

	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_sets(call, old, "width"))
		style.width = call_number(call, "width");
	if (old && !call_has(call, "points"))
		return polyline_create(scratch.budget, &style, old->polyline->points,
				       old->polyline->count, error);
	if (find_points(call, is_area, &scratch, &shape, error))
		polyline =
			polyline_create(scratch.budget, &style, shape.corners, shape.count, error);
	pool_clear(&scratch);
	return polyline;
}

static bool put_outline(struct call *call, enum item_kind kind, struct error *error)
{
	const struct item *old = call_item(call, kind);
	struct item_common common = call_common(call, old);
	struct polyline *polyline = make_outline(call, old, kind == ITEM_AREA, error);

	return polyline &&
	       call_reply_item(call,
			       items_put_polyline(call->scene->items, &common, polyline, error),
			       error);
}

bool handle_line(struct call *call, struct error *error)
{
	return put_outline(call, ITEM_LINE, error);
}

bool handle_area(struct call *call, struct error *error)
{
	return put_outline(call, ITEM_AREA, error);
}
