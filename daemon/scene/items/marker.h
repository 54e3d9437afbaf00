/* A marker: where it is, how it looks, and where it is going. */
#pragma once

#include "base/clock.h"
#include "map/layers/kind.h"
#include "scene/items/kind.h"

extern const struct item_kind marker_kind;

struct marker_style {
	struct artwork *source; /* an image or a tile; NULL for a dot */
	uint32_t gid;		/* of that tile, or 0 */
	uint32_t color;
	const char *label; /* or NULL */
	struct label_style label_style;
	int gid_floor_id; /* of the floor whose tile it is */
	double priority;
	double min_zoom, max_zoom; /* 0 for none */
	struct marker_transform transform;
	const struct layer *layer; /* NULL if it floats */
};

struct waypoint {
	struct vertex at;
	usec_t time;
};

/* A waypoint of a walk. */
struct stop {
	struct waypoint waypoint;
	int floor_id;
	bool minds_walls; /* on the way to it, a blocked cell ends the walk */
};

/* Straight legs, each at a steady speed. */
struct journey {
	struct waypoint from, to; /* the present leg */
	struct stop *rest;	  /* of a walk; else NULL */
	size_t next, count;
};

struct marker {
	struct vertex at; /* in map pixels */
	struct marker_style style;
	struct artwork *picture, *label; /* either can be NULL */
	bool is_moving;
	bool hides_label; /* for want of room */
	bool is_away;	  /* another floor is shown */
	int16_t floor_id;
	struct journey journey;
	unsigned interruptions; /* counts the journeys that were cut short */
};

/* It fades, and is hidden, with its layer. */
static inline uint8_t marker_alpha(const struct marker *marker)
{
	return marker->style.layer ? layer_alpha(marker->style.layer) : 255;
}

static inline bool marker_shows_label(const struct marker *marker)
{
	return marker->label && !marker->hides_label && marker_alpha(marker) > 0;
}

/* Where a marker's parts are. A part that it lacks at that zoom has an empty box. */
struct marker_layout {
	struct offset foot, label_foot;
	struct rect box, label_box;
};

/* In world pixels. */
struct marker_layout marker_lay_out(const struct marker *marker, struct projection projection);

/* Both heed whether the label is hidden. */
bool marker_label_holds(const struct marker *marker, struct projection projection,
			struct offset pixel);
void marker_paint_label(const struct marker *marker, const struct item_painter *painter);

/* For one that stands and has a picture: how its layer paints it at that time. */
struct standing_sprite marker_standing(const struct marker *marker, const struct map *map,
				       uint64_t time);
