/*
 * Making an overlay's drawing, for the readers of its formats. A reader gives the points of a part,
 * and says what they are. After a feature's parts, it gives that feature's properties.
 */
#pragma once

#include "map/mercator.h"
#include "scene/overlay/overlay_file.h"

#define OVERLAY_MAX_FILE_MIB 64
#define OVERLAY_MAX_FEATURES 250000
#define OVERLAY_MAX_POINTS 2000000

#define OVERLAY_ADVICE "convert the file with `ogr2ogr -t_srs EPSG:4326`"

struct builder {
	struct drawing *drawing;
	struct overlay_file *file;
	const atomic_bool *cancelled;
	struct error *error;

	struct pool scratch;
	struct vertex *points;
	uint32_t *first_points; /* of each path, since the points move as they grow */
	size_t point_count, given_points, text_size;
	size_t part_start;		  /* among the points */
	size_t feature_start, fill_start; /* among the paths */
	bool is_in_polygon;
};

bool geojson_read(struct builder *builder, const char *path);
bool gpx_read(struct builder *builder, const char *path);

bool builder_add_point(struct builder *builder, struct position position);

/* These take the points since the last of them. A polygon's first ring is its outside. */
bool builder_end_dots(struct builder *builder);
bool builder_end_line(struct builder *builder, bool is_track);
bool builder_end_ring(struct builder *builder);
bool builder_end_polygon(struct builder *builder);

/* The properties may be NULL. A feature that has had no parts is left out. */
bool builder_end_feature(struct builder *builder, const char *class_name, json_t *properties);

/* Colours the feature's paths by its simplestyle properties. False if one of those was ignored. */
bool simplestyle_apply(struct polyline *paths, size_t count, struct polyline_style usual,
		       json_t *properties);

static inline void builder_warn(const struct builder *builder, enum overlay_warning warning)
{
	builder->file->warnings |= 1U << warning;
}

static inline struct box box_round(const struct vertex *points, size_t count)
{
	struct box box = NO_BOX;

	for (size_t i = 0; i < count; i++)
		box = box_hull(box, (struct box){ points[i], points[i] });
	return box;
}

static inline void shift_by_worlds(struct vertex *points, size_t count, double worlds)
{
	for (size_t i = 0; i < count; i++)
		points[i].x += worlds * OVERLAY_WORLD;
}
