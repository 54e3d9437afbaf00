/* A marker: where it is, how it looks, and where it is going. */
#pragma once

#include "base/clock.h"
#include "scene/artwork.h"

/* What was asked for. */
struct marker_style {
	struct artwork *source; /* an image or a tile; NULL for a dot */
	uint32_t gid;		/* of that tile, or 0 */
	uint32_t color;
	const char *label; /* or NULL */
	struct posture posture;
	const struct layer *layer; /* NULL if it floats */
};

/* The pictures that came of it. All zeroes holds nothing. */
struct look {
	struct marker_style style;
	struct artwork *picture, *label; /* either can be NULL */
};

struct waypoint {
	struct vertex at;
	usec_t time;
};

/* Straight legs, each at a steady speed. */
struct journey {
	struct waypoint from, to; /* the present leg */
	struct waypoint *rest;	  /* of a walk, which blocked cells end; else NULL */
	size_t next, count;
};

struct marker {
	struct vertex at; /* in map pixels */
	struct look look;
	bool is_moving;
	struct journey journey;
	unsigned interruptions; /* counts the journeys that were cut short */
};

/* Copies the label, and holds the source. */
bool look_init(struct look *look, struct studio *studio, const struct marker_style *style,
	       const char *family, struct error *error);
void look_clear(struct look *look);

/* Where a marker's parts are. A part that it lacks has an empty box. */
struct marker_layout {
	struct offset foot, label_foot;
	struct rect box, label_box;
};

/* In the world pixels of that zoom. */
struct marker_layout marker_lay_out(const struct marker *marker, int32_t zoom);

/* For one that stands: it is painted after its layer's stamps whose foot has this y, or less. */
int32_t marker_depth(const struct marker *marker, const struct grid *grid);
