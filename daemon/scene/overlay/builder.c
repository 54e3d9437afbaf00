#include "scene/overlay/builder.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "map/properties.h"
#include "protocol/json_guard.h"
#include "protocol/wire.h"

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
	shift_by_worlds(&feature->inner, 1,
			(feature->inner.x < 0) - (feature->inner.x > OVERLAY_WORLD));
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
		builder_warn(builder, WARNING_NO_GEOMETRY);
		return true;
	}
	if (file->count == OVERLAY_MAX_FEATURES)
		return fail(builder->error, ERROR_LIMIT, "an overlay can have at most %d features",
			    OVERLAY_MAX_FEATURES);
	if (!simplestyle_apply(&drawing->paths[feature.first_path],
			       drawing->count - feature.first_path, file->style, properties))
		builder_warn(builder, WARNING_STYLE);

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
		builder_warn(builder, WARNING_EMPTY);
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
