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

/* The contours of all its polygons, joined as those of a polygon's holes are. */
static bool find_feature_shape(struct shown_feature shown, struct pool *pool, struct polygon *shape,
			       struct error *error)
{
	const struct drawing *drawing = shown.drawing;
	const struct polyline *path = &drawing->paths[shown.feature->first_path];

	*shape = (struct polygon){ 0 };
	for (; path < drawing->paths + drawing->count &&
	       overlay_feature_of(drawing, path) == shown.feature;
	     path++) {
		if (!path->style.is_area)
			continue;
		if (shape->count + path->count >= WIRE_MAX_POINTS)
			return fail(error, ERROR_LIMIT, "object %d has more than %d points",
				    feature_id(shown), WIRE_MAX_POINTS);
		shape->corners = pool_grow(pool, shape->corners, shape->count + path->count + 1,
					   sizeof(struct vertex), error);
		if (!shape->corners)
			return false;
		for (size_t i = 0; i < path->count; i++)
			shape->corners[shape->count++] =
				vertex_scaled(path->points[i], drawing->scale);
		shape->corners[shape->count++] = shape->corners[0];
	}
	return shape->corners ||
	       fail(error, ERROR_PARAMS, "object %d is not a polygon", feature_id(shown));
}

static bool find_shape(const json_t *points, struct place place, struct pool *pool,
		       struct polygon *shape, struct error *error)
{
	const struct grid *grid = &place.floor->grid;

	if (json_object_get(json_array_get(points, 0), "col"))
		return cell_polygon(grid_cell_at(grid, place.probe), grid, pool, shape, error);
	if (place.feature.overlay)
		return find_feature_shape(place.feature, pool, shape, error);
	if (!place.object)
		return fail_too_few(true, 1, error);
	if (place.object->vertex_count > WIRE_MAX_POINTS)
		return fail(error, ERROR_LIMIT, "object %d has %zu points, and the most is %d",
			    place.object->id, place.object->vertex_count, WIRE_MAX_POINTS);
	return object_polygon(place.object, grid, pool, shape, error);
}

/* A line has a part for each run of its points that are on one floor. */
struct parts {
	struct polyline *all;
	size_t count;
};

static bool add_part(struct parts *parts, struct polygon points, const struct map *floor,
		     struct pool *pool, struct error *error)
{
	parts->all = pool_grow(pool, parts->all, parts->count + 1, sizeof(*parts->all), error);
	if (parts->all)
		parts->all[parts->count++] = (struct polyline){ .points = points.corners,
								points.count,
								.floor_id = floor->floor_id };
	return parts->all != NULL;
}

static bool find_parts(const struct call *call, bool is_area, struct pool *pool,
		       struct parts *parts, struct error *error)
{
	const json_t *points = json_object_get(call->params, "points");
	size_t count = json_array_size(points);
	struct polygon shape;
	struct place place;

	if (count > WIRE_MAX_POINTS)
		return fail(error, ERROR_LIMIT, "\"points\" has %zu, and the most is %d", count,
			    WIRE_MAX_POINTS);
	if (is_area && count == 1)
		return find_point(call, points, 0, &place, error) &&
		       find_shape(points, place, pool, &shape, error) &&
		       add_part(parts, shape, place.floor, pool, error);
	if (count < (is_area ? 3 : 2))
		return fail_too_few(is_area, count, error);

	struct vertex *corners = pool_alloc(pool, count, sizeof(*corners), error);

	for (size_t i = 0; corners && i < count; i++) {
		if (!find_point(call, points, i, &place, error))
			return false;
		corners[i] = vertex_of(place.point);
		if (parts->count > 0 &&
		    parts->all[parts->count - 1].floor_id == place.floor->floor_id)
			parts->all[parts->count - 1].count++;
		else if (is_area && i > 0)
			return fail(error, ERROR_PARAMS,
				    "points[%zu]: an area must be all on one floor", i);
		else if (!add_part(parts, (struct polygon){ &corners[i], 1 }, place.floor, pool,
				   error))
			return false;
	}
	return corners != NULL;
}

static const struct item_kind *kind_of(const struct call *call)
{
	return call->command == &commands[COMMAND_AREA] ? &area_kind : &line_kind;
}

static bool is_same_part(const struct polyline *old, const struct polyline *line)
{
	struct polyline_style a = old->style, b = line->style;

	return a.color == b.color && a.width == b.width && a.dash == b.dash &&
	       a.outline == b.outline && a.has_arrows == b.has_arrows &&
	       old->floor_id == line->floor_id && old->count == line->count &&
	       memcmp(old->points, line->points, line->count * sizeof(*line->points)) == 0;
}

static bool is_same(const struct drawing *drawing, struct parts parts, double scale)
{
	bool is = drawing && drawing->count == parts.count && drawing->scale == scale;

	for (size_t i = 0; is && i < parts.count; i++)
		is = is_same_part(&drawing->paths[i], &parts.all[i]);
	return is;
}

static struct polyline_style read_style(const struct call *call, const struct item *old)
{
	struct polyline_style style = { .is_area = kind_of(call) == &area_kind };

	if (old)
		style = drawing_of(&old->content)->paths->style;
	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_sets(call, old, "width"))
		style.width = call_number(call, "width");
	if (call_has(call, "dash"))
		style.dash = call_number(call, "dash");
	if (call_has(call, "outline"))
		style.outline = call_has_null(call, "outline") ? 0 : call_color(call, "outline");
	if (call_has(call, "arrows"))
		style.has_arrows = call_bool(call, "arrows");
	return style;
}

/* A reference. It takes the item's own or the prepared one if it can, as those are rasterised. */
static struct drawing *create_drawing(const struct call *call, struct parts parts, double scale,
				      struct error *error)
{
	const struct item *old = call_item(call, kind_of(call));
	struct polyline_style style = read_style(call, old);
	struct drawing *known[] = { old ? drawing_of(&old->content) : NULL,
				    prepared_drawing(call) };

	for (size_t i = 0; i < parts.count; i++)
		parts.all[i].style = style;
	for (size_t i = 0; i < LENGTH(known); i++) {
		if (is_same(known[i], parts, scale))
			return drawing_hold(known[i]);
	}

	struct drawing *drawing =
		drawing_of_polylines(call->app->budget, parts.all, parts.count, error);

	if (drawing) {
		drawing->scale = scale;
		drawing_show_floor(drawing, call->app->scene->map->floor_id);
		drawing->listener = &call->app->scene->items->drawing_listener;
	}
	return drawing;
}

static bool copy_parts(const struct drawing *drawing, struct pool *pool, struct parts *parts,
		       struct error *error)
{
	parts->all = pool_alloc(pool, drawing->count, sizeof(*parts->all), error);
	for (; parts->all && parts->count < drawing->count; parts->count++) {
		const struct polyline *path = &drawing->paths[parts->count];

		parts->all[parts->count] = (struct polyline){ .points = path->points,
							      path->count,
							      .floor_id = path->floor_id };
	}
	return parts->all != NULL;
}

static struct drawing *read_drawing(const struct call *call, struct error *error)
{
	const struct item *old = call_item(call, kind_of(call));
	const struct drawing *kept =
		old && !call_has(call, "points") ? drawing_of(&old->content) : NULL;
	struct pool scratch = { .budget = call->app->budget };
	struct parts parts = { 0 };
	bool ok = kept ? copy_parts(kept, &scratch, &parts, error)
		       : find_parts(call, kind_of(call) == &area_kind, &scratch, &parts, error);
	struct drawing *drawing =
		ok ? create_drawing(call, parts, kept ? kept->scale : 1, error) : NULL;

	pool_clear(&scratch);
	return drawing;
}

void prepare_line(struct call *call)
{
	const struct item *old = call_item(call, kind_of(call));
	/* The points that an earlier member leaves are not known yet. */
	bool has_points = call_has(call, "points") ||
			  (old && forecast_find(call, old->common.id, old->kind) == &old->content);
	struct drawing *drawing =
		has_points && call->app->scene->map && call->session->preparation->rounds == 1
			? read_drawing(call, &(struct error){ 0 })
			: NULL;

	forecast_put(call, call_text(call, "id"), kind_of(call), NULL);
	if (old && drawing == drawing_of(&old->content))
		drawing_release(drawing);
	else if (drawing)
		prepare_drawing(call, drawing);
}

bool handle_line(struct call *call, struct error *error)
{
	struct drawing *prepared = prepared_drawing(call);
	/* After any change to the scene, the points are looked up again: they may name a marker. */
	bool is_current =
		prepared && call->session->preparation->serial == call->app->scene->serial;

	return call_reply_item(
		call,
		put_drawing(call, kind_of(call),
			    is_current ? drawing_hold(prepared) : read_drawing(call, error), error),
		error);
}

struct item *put_line(const struct call *call, struct polyline *parts, size_t count,
		      struct error *error)
{
	return put_drawing(call, kind_of(call),
			   create_drawing(call, (struct parts){ parts, count }, 1, error), error);
}
