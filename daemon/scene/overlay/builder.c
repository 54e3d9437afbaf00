#include "scene/overlay/builder.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "protocol/json_guard.h"
#include "protocol/wire.h"

/* A step of more than this share of the world is taken for one across the antimeridian. */
#define LONGEST_STEP (330.0 / 360)
/*
 * Unless it goes from one edge to the other, to within this share, as a box round the world does.
 */
#define AT_EDGE (0.01 / 360)

/* Or it is a side of a box that is taller than this share, such as a mask over the rest. */
#define TALL_BOX 0.125

static void warn(const struct builder *builder, enum overlay_warning warning)
{
	builder->file->warnings |= 1U << warning;
}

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
		warn(builder, WARNING_POLAR);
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

static struct box box_round(const struct vertex *points, size_t count)
{
	struct box box = NO_BOX;

	for (size_t i = 0; i < count; i++)
		box = box_hull(box, (struct box){ points[i], points[i] });
	return box;
}

static void shift(struct vertex *points, size_t count, double worlds)
{
	for (size_t i = 0; i < count; i++)
		points[i].x += worlds * OVERLAY_WORLD;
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
			warn(builder, WARNING_ANTIMERIDIAN);
		before = points[i].x;
		worlds += wrap;
		shift(&points[i], 1, worlds);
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
		shift(&builder->points[first], count, worlds);
		return true;
	}
	for (size_t i = 0; i < count; i++) {
		if (!push_point(builder, builder->points[first + i]))
			return false;
	}
	shift(&builder->points[first + count], count, worlds);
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

		shift(point, 1, (point->x < 0) - (point->x > OVERLAY_WORLD));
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
		shift(&builder->points[first], builder->point_count - first, worlds);
}

/*
 * A polygon is one contour to fill, and a line for each ring, on the same points. After each hole
 * the contour goes back to its start the way it came, so those two steps enclose nothing.
 */
bool builder_end_ring(struct builder *builder)
{
	size_t first = builder->part_start;

	if (builder->point_count - first < 3) {
		warn(builder, WARNING_TOO_FEW_POINTS);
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

static bool add_text(struct builder *builder, const char *text, uint32_t *offset)
{
	size_t size = strlen(text) + 1;

	*offset = 0;
	if (size == 1 && builder->text_size > 0)
		return true;

	char *texts = pool_grow(&builder->drawing->pool, builder->file->texts,
				builder->text_size + size, 1, builder->error);

	if (!texts)
		return false;
	builder->file->texts = texts;
	memcpy(texts + builder->text_size, text, size);
	*offset = (uint32_t)builder->text_size;
	builder->text_size += size;
	return true;
}

static bool add_json(struct builder *builder, const json_t *value, uint32_t *offset)
{
	char *text = json_guard_dump(value, WIRE_JSON_FLAGS);
	bool ok = text ? add_text(builder, text, offset) : fail_memory(builder->error);

	free(text);
	return ok;
}

static bool add_name(struct builder *builder, json_t *properties, uint32_t *offset)
{
	json_t *name = property_named(properties, "name");

	if (!json_is_number(name) && json_string_length(name) == 0)
		name = property_named(properties, "title");
	if (json_is_number(name))
		return add_json(builder, name, offset);
	return add_text(builder, json_is_string(name) ? json_string_value(name) : "", offset);
}

/* Its shape and its point are those of its largest part, and a polygon counts before a line. */
static bool place_feature(struct builder *builder, struct feature *feature)
{
	const struct polyline *paths = builder->drawing->paths;
	size_t best = feature->first_path;
	double largest = -1;

	for (size_t i = best; i < builder->drawing->count; i++) {
		struct box box =
			box_round(&builder->points[builder->first_points[i]], paths[i].count);
		double size = box_size(box).x + box_size(box).y +
			      paths[i].style.is_area * 4 * OVERLAY_WORLD;

		if (size > largest) {
			largest = size;
			best = i;
		}
	}

	const struct vertex *points = &builder->points[builder->first_points[best]];
	struct polyline_style style = paths[best].style;
	struct box box = box_round(points, paths[best].count);

	feature->shape = style.is_area	? SHAPE_POLYGON
			 : style.is_dot ? SHAPE_POINT
					: SHAPE_POLYLINE;
	feature->inner =
		style.is_area ? box_middle(box) : polyline_midpoint(points, paths[best].count);
	if (style.is_area &&
	    !polygon_find_inner_point(points, paths[best].count, box.low, box.high,
				      &builder->scratch, &feature->inner, builder->error))
		return false;
	shift(&feature->inner, 1, (feature->inner.x < 0) - (feature->inner.x > OVERLAY_WORLD));
	return true;
}

bool builder_end_feature(struct builder *builder, const char *class_name, json_t *properties)
{
	struct overlay_file *file = builder->file;
	struct drawing *drawing = builder->drawing;
	struct feature feature = { .first_path = (uint32_t)builder->feature_start };

	if (*builder->cancelled)
		return fail(builder->error, ERROR_NOT_NOW, "it was cancelled");
	if (drawing->count == feature.first_path) {
		warn(builder, WARNING_NO_GEOMETRY);
		return true;
	}
	if (file->count == OVERLAY_MAX_FEATURES)
		return fail(builder->error, ERROR_LIMIT, "an overlay can have at most %d features",
			    OVERLAY_MAX_FEATURES);
	if (!simplestyle_apply(&drawing->paths[feature.first_path],
			       drawing->count - feature.first_path, file->style, properties))
		warn(builder, WARNING_STYLE);

	struct feature *features = pool_grow(&drawing->pool, file->features, file->count + 1,
					     sizeof(feature), builder->error);

	if (!features || !place_feature(builder, &feature) ||
	    !add_name(builder, properties, &feature.name) ||
	    !add_text(builder, class_name, &feature.class_name) ||
	    (json_object_size(properties) > 0 &&
	     !add_json(builder, properties, &feature.properties)))
		return false;
	file->features = features;
	features[file->count++] = feature;
	builder->feature_start = drawing->count;
	return true;
}

static int by_name(const void *first, const void *second, void *data)
{
	const struct overlay_file *file = data;
	uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
	int order =
		strcmp(file->texts + file->features[a].name, file->texts + file->features[b].name);

	return order ? order : (a > b) - (a < b);
}

static bool finish(struct builder *builder)
{
	struct overlay_file *file = builder->file;
	struct drawing *drawing = builder->drawing;

	for (size_t i = 0; i < drawing->count; i++)
		drawing->paths[i].points = &builder->points[builder->first_points[i]];
	file->by_name =
		pool_alloc(&drawing->pool, file->count, sizeof(*file->by_name), builder->error);
	if (!file->by_name || !drawing_finish(drawing, builder->error))
		return false;
	for (size_t i = 0; i < file->count; i++)
		file->by_name[i] = (uint32_t)i;
	qsort_r(file->by_name, file->count, sizeof(*file->by_name), by_name, file);
	file->extent = overlay_cut(drawing->box);
	if (file->count == 0)
		warn(builder, WARNING_EMPTY);
	return true;
}

static bool read_file(struct builder *builder, const char *path)
{
	char start[256] = "";
	struct stat status = { 0 };

	if (file_peek(path, start, sizeof(start) - 1, builder->error) < 0)
		return false;
	stat(path, &status);
	if (status.st_size > OVERLAY_MAX_FILE_MIB << 20)
		return fail(builder->error, ERROR_LIMIT,
			    "%s: an overlay's file can be at most %d MiB", path,
			    OVERLAY_MAX_FILE_MIB);

	/* Only XML may be in UTF-16, which starts with one of two marks. */
	bool is_wide = strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0;

	if (*skip_blanks(start) == '<' || (is_wide && memchr(start, '<', 4)))
		return gpx_read(builder, path);
	if (is_wide)
		return fail(builder->error, ERROR_INVALID, "%s: it is in UTF-16; save it as UTF-8",
			    path);
	return geojson_read(builder, path);
}

struct drawing *overlay_read(struct budget *budget, const char *path, struct polyline_style style,
			     const atomic_bool *cancelled, struct error *error)
{
	struct drawing *drawing = drawing_create(budget, error);
	struct overlay_file *file =
		drawing ? pool_alloc(&drawing->pool, 1, sizeof(*file), error) : NULL;
	struct builder builder = { drawing, file, cancelled, error, .scratch.budget = budget };

	if (file) {
		drawing->file = file;
		file->style = style;
	}

	bool ok = file && add_text(&builder, "", &(uint32_t){ 0 }) && read_file(&builder, path) &&
		  finish(&builder);

	pool_clear(&builder.scratch);
	malloc_trim(0);
	if (ok)
		return drawing;
	drawing_release(drawing);
	return NULL;
}
