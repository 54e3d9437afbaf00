/* `line` and `area`. */
#include <string.h>

#include "commands/item.h"
#include "commands/prepare.h"
#include "scene/items/line_area.h"

static bool find_point(const struct call *call, const json_t *points, size_t index,
		       struct place *place, struct error *error)
{
	if (place_find(call->app->scene, json_array_get(points, index), place, error))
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
	const struct grid *grid = &call->app->scene->map->grid;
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
		shape->corners[i] = vertex_of(place.point);
	}
	return true;
}

static const struct item_kind *kind_of(const struct call *call)
{
	return call->command == &commands[COMMAND_AREA] ? &area_kind : &line_kind;
}

static bool is_same(const struct polyline *polyline, const struct polyline_style *style,
		    const struct vertex *points, size_t count)
{
	return polyline && polyline->style.color == style->color &&
	       polyline->style.width == style->width && polyline->count == count &&
	       memcmp(polyline->points, points, count * sizeof(*points)) == 0;
}

/* A reference. It takes the item's own or the prepared one if it can, as those are rasterised. */
static struct polyline *create_polyline(const struct call *call, const struct vertex *points,
					size_t count, struct error *error)
{
	const struct item *old = call_item(call, kind_of(call));
	struct polyline_style style = { .is_area = kind_of(call) == &area_kind };

	if (old)
		style = line_polyline(&old->content)->style;
	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_sets(call, old, "width"))
		style.width = call_number(call, "width");

	struct polyline *known[] = { old ? line_polyline(&old->content) : NULL,
				     prepared_polyline(call) };

	for (size_t i = 0; i < LENGTH(known); i++) {
		if (is_same(known[i], &style, points, count))
			return polyline_hold(known[i]);
	}
	return polyline_create(call->app->budget, &call->app->scene->items->polyline_listener,
			       &style, points, count, error);
}

static struct polyline *read_polyline(const struct call *call, struct error *error)
{
	const struct item *old = call_item(call, kind_of(call));
	struct pool scratch = { .budget = call->app->budget };
	struct polyline *polyline = old ? line_polyline(&old->content) : NULL;
	struct polygon shape;

	if (old && !call_has(call, "points"))
		return create_polyline(call, polyline->points, polyline->count, error);
	polyline = find_points(call, kind_of(call) == &area_kind, &scratch, &shape, error)
			   ? create_polyline(call, shape.corners, shape.count, error)
			   : NULL;
	pool_clear(&scratch);
	return polyline;
}

void prepare_line(struct call *call)
{
	const struct item *old = call_item(call, kind_of(call));
	/* The points that an earlier member leaves are not known yet. */
	bool has_points = call_has(call, "points") ||
			  (old && forecast_find(call, old->common.id, old->kind) == &old->content);
	struct polyline *polyline =
		has_points && call->app->scene->map && call->session->preparation->rounds == 1
			? read_polyline(call, &(struct error){ 0 })
			: NULL;

	forecast_put(call, call_text(call, "id"), kind_of(call), NULL);
	if (old && polyline == line_polyline(&old->content))
		polyline_release(polyline);
	else if (polyline)
		prepare_polyline(call, polyline);
}

/* Takes over the reference. With NULL it just fails. */
static struct item *put_polyline(const struct call *call, struct polyline *polyline,
				 struct error *error)
{
	union item_content content = { 0 };

	*(struct polyline **)&content = polyline;

	struct item *item = polyline ? put_content(call, kind_of(call), content, error) : NULL;

	polyline_release(polyline);
	return item;
}

bool handle_line(struct call *call, struct error *error)
{
	struct polyline *prepared = prepared_polyline(call);
	/* After any change to the scene, the points are looked up again: they may name a marker. */
	bool is_current =
		prepared && call->session->preparation->serial == call->app->scene->serial;

	return call_reply_item(
		call,
		put_polyline(call,
			     is_current ? polyline_hold(prepared) : read_polyline(call, error),
			     error),
		error);
}

struct item *put_line(const struct call *call, const struct vertex *points, size_t count,
		      struct error *error)
{
	return put_polyline(call, create_polyline(call, points, count, error), error);
}
