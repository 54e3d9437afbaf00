/* The builder's points, lines and polygons, which may cross the antimeridian. */
#include "scene/overlay/builder.h"

/* A step of more than this share of the world is taken for one across the antimeridian. */
#define LONGEST_STEP (330.0 / 360)
/*
 * Unless it goes from one edge to the other, to within this share, as a box round the world does.
 */
#define AT_EDGE (0.01 / 360)

/* Or it is a side of a box that is taller than this share, such as a mask over the rest. */
#define TALL_BOX 0.125

static bool push_point(struct builder *builder, struct vertex point)
{
	struct vertex *points = pool_grow(&builder->drawing->pool, builder->points,
					  builder->point_count + 1, sizeof(point), builder->error);

	if (!points)
		return false;
	builder->points = points;
	points[builder->point_count++] = point;
	return true;
}

bool builder_add_point(struct builder *builder, struct position position)
{
	if (fabs(position.lon) > 360 || fabs(position.lat) > 180)
		return fail(builder->error, ERROR_INVALID,
			    "%.15g, %.15g are projected coordinates; " OVERLAY_ADVICE, position.lon,
			    position.lat);
	if (fabs(position.lat) > 90.000001)
		return fail(builder->error, ERROR_INVALID,
			    "%.15g is no latitude; are latitude and longitude swapped?",
			    position.lat);
	if (++builder->given_points > OVERLAY_MAX_POINTS)
		return fail(builder->error, ERROR_LIMIT, "an overlay can have at most %d points",
			    OVERLAY_MAX_POINTS);
	if (fabs(position.lat) > MERCATOR_MAX_LATITUDE)
		builder_warn(builder, WARNING_POLAR);
	return push_point(builder, vertex_scaled(mercator_from(position), OVERLAY_WORLD));
}

static bool push_path(struct builder *builder, struct polyline_style style, size_t first,
		      size_t count)
{
	struct drawing *drawing = builder->drawing;

	if (drawing->count == DRAWING_MAX_PATHS)
		return fail(builder->error, ERROR_LIMIT,
			    "an overlay can have at most %d dots, lines and rings",
			    DRAWING_MAX_PATHS);

	struct polyline *paths = pool_grow(&drawing->pool, drawing->paths, drawing->count + 1,
					   sizeof(*paths), builder->error);
	uint32_t *firsts = paths ? pool_grow(&builder->scratch, builder->first_points,
					     drawing->count + 1, sizeof(*firsts), builder->error)
				 : NULL;

	if (!firsts)
		return false;
	drawing->paths = paths;
	builder->first_points = firsts;
	firsts[drawing->count] = (uint32_t)first;
	paths[drawing->count++] = (struct polyline){ style, .count = count };
	builder->part_start = builder->point_count;
	return true;
}

/* How many worlds to the east a step must end, to go the short way. */
static int wrap_of(double from, double to, bool is_track)
{
	double step = (to - from) / OVERLAY_WORLD;

	if (fabs(step) <= LONGEST_STEP || (!is_track && fabs(fabs(step) - 1) <= 2 * AT_EDGE))
		return 0;
	return step < 0 ? 1 : -1;
}

/* Has the part go on past the world's edge. A ring round a pole would not close, so it stays. */
static void unwrap(struct builder *builder, bool is_track, bool is_ring)
{
	struct vertex *points = builder->points + builder->part_start;
	size_t count = builder->point_count - builder->part_start;
	int worlds = 0;

	for (size_t i = 1; is_ring && i < count; i++)
		worlds += wrap_of(points[i - 1].x, points[i].x, false);
	if (worlds != 0 || (is_ring && count <= 5 &&
			    box_size(box_round(points, count)).y > TALL_BOX * OVERLAY_WORLD))
		return;

	double before = points[0].x;

	for (size_t i = 1; i < count; i++) {
		int wrap = wrap_of(before, points[i].x, is_track);

		if (wrap && !is_track)
			builder_warn(builder, WARNING_ANTIMERIDIAN);
		before = points[i].x;
		worlds += wrap;
		shift_by_worlds(&points[i], 1, worlds);
	}
}

/* The paths from that one on share points. What lies past one edge is drawn at the other too. */
static bool bring_into_world(struct builder *builder, size_t first_path)
{
	const double slack = AT_EDGE * OVERLAY_WORLD;
	size_t first = builder->first_points[first_path], count = builder->point_count - first;
	struct box box = box_round(&builder->points[first], count);
	int worlds = (box.low.x < -slack) - (box.high.x > OVERLAY_WORLD + slack);

	if (worlds == 0)
		return true;
	if (box.low.x >= OVERLAY_WORLD || box.high.x <= 0) {
		shift_by_worlds(&builder->points[first], count, worlds);
		return true;
	}
	for (size_t i = 0; i < count; i++) {
		if (!push_point(builder, builder->points[first + i]))
			return false;
	}
	shift_by_worlds(&builder->points[first + count], count, worlds);
	for (size_t i = first_path, end = builder->drawing->count; i < end; i++) {
		struct polyline path = builder->drawing->paths[i];

		if (!push_path(builder, path.style, builder->first_points[i] + count, path.count))
			return false;
	}
	return true;
}

bool builder_end_dots(struct builder *builder)
{
	for (size_t i = builder->part_start; i < builder->point_count; i++) {
		struct vertex *point = &builder->points[i];

		shift_by_worlds(point, 1, (point->x < 0) - (point->x > OVERLAY_WORLD));
		if (!push_path(builder, (struct polyline_style){ .is_dot = true }, i, 1))
			return false;
	}
	return true;
}

bool builder_end_line(struct builder *builder, bool is_track)
{
	size_t first = builder->part_start;

	if (first == builder->point_count)
		return true;
	unwrap(builder, is_track, false);
	return push_path(builder, (struct polyline_style){ 0 }, first,
			 builder->point_count - first) &&
	       bring_into_world(builder, builder->drawing->count - 1);
}

/* A hole of a polygon that crosses the antimeridian may have been given on the other side. */
static void align_hole(struct builder *builder, size_t first)
{
	size_t outside = builder->fill_start + 1;
	double start = builder->points[builder->first_points[outside]].x;
	double worlds = round((start - builder->points[first].x) / OVERLAY_WORLD);

	if (worlds == 0 || !(builder->file->warnings >> WARNING_ANTIMERIDIAN & 1))
		return;

	struct box box = box_round(&builder->points[builder->first_points[outside]],
				   builder->drawing->paths[outside].count);

	if (builder->points[first].x < box.low.x || builder->points[first].x > box.high.x)
		shift_by_worlds(&builder->points[first], builder->point_count - first, worlds);
}

/*
 * A polygon is one contour to fill, and a line for each ring, on the same points. After each hole
 * the contour goes back to its start the way it came, so those two steps enclose nothing.
 */
bool builder_end_ring(struct builder *builder)
{
	size_t first = builder->part_start;

	if (builder->point_count - first < 3) {
		builder_warn(builder, WARNING_TOO_FEW_POINTS);
		builder->point_count = first;
		return true;
	}

	struct vertex start = builder->points[first],
		      end = builder->points[builder->point_count - 1];

	if ((start.x != end.x || start.y != end.y) && !push_point(builder, start))
		return false;
	unwrap(builder, false, true);

	size_t count = builder->point_count - first;

	if (builder->is_in_polygon) {
		align_hole(builder, first);
		if (!push_point(builder,
				builder->points[builder->first_points[builder->fill_start]]))
			return false;
	} else {
		builder->is_in_polygon = true;
		builder->fill_start = builder->drawing->count;
		if (!push_path(builder, (struct polyline_style){ .is_area = true }, first, 0))
			return false;
	}
	return push_path(builder, (struct polyline_style){ 0 }, first, count);
}

bool builder_end_polygon(struct builder *builder)
{
	size_t fill = builder->fill_start;

	if (!builder->is_in_polygon)
		return true;
	builder->is_in_polygon = false;
	builder->drawing->paths[fill].count = builder->point_count - builder->first_points[fill];
	return bring_into_world(builder, fill);
}
