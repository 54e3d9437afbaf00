/* What an overlay's drawing has from its GeoJSON or GPX file, besides the paths: the features. */
#pragma once

#include <jansson.h>

#include "map/object.h"
#include "scene/items/drawing.h"

/* The side of the Mercator square, in the units of an overlay's points. They suit any map. */
#define OVERLAY_WORLD 0x1p30

struct feature {
	uint32_t first_path;		       /* its paths end where the next feature's start */
	uint32_t name, class_name, properties; /* in the texts; the last is JSON, or empty */
	enum object_shape shape;
	struct vertex inner; /* a point of it */
};

/* It is all in the drawing's pool. */
struct overlay_file {
	struct polyline_style style; /* of the features that have none */
	struct box extent;	     /* the part of the drawing's box that is in the world */
	struct feature *features;
	size_t count;
	uint32_t *by_name; /* the features' numbers */
	char *texts;
	unsigned warnings; /* a bit for each overlay_warning */
	uint64_t serial;   /* no map or other overlay has the same */
	int32_t first_id;  /* of its features as objects; it is given when the overlay is shown */
};

enum overlay_warning {
	WARNING_NO_GEOMETRY,
	WARNING_TOO_FEW_POINTS,
	WARNING_STYLE,
	WARNING_ANTIMERIDIAN,
	WARNING_POLAR,
	WARNING_EMPTY,
	WARNING_COUNT,
};

/* Slow. It gives up soon after `*cancelled` is set. */
struct drawing *overlay_read(struct budget *budget, const char *path, struct polyline_style style,
			     const atomic_bool *cancelled, struct error *error);

/* Adds `feature_count` and `warnings` to a result. */
void overlay_file_describe(const struct overlay_file *file, json_t **object);

/* The features of a name are those at by_name[*first] and after. Returns how many. */
size_t overlay_file_find(const struct overlay_file *file, const char *name, size_t *first);

const struct feature *overlay_feature_of(const struct drawing *drawing,
					 const struct polyline *path);

/* In the drawing's own units. */
struct box overlay_feature_box(const struct drawing *drawing, const struct feature *feature);

/* The part of a box that is in the world. */
static inline struct box overlay_cut(struct box box)
{
	return box_intersection(box, (struct box){ .high = { OVERLAY_WORLD, OVERLAY_WORLD } });
}
