/* A marker: where it is, how it looks, and where it is going. */
#pragma once

#include "base/clock.h"
#include "scene/artwork/artwork.h"

static inline struct vertex vertex_of(struct map_point point)
{
	return (struct vertex){ map_point_x(point), map_point_y(point) };
}

/* Exact at both ends. */
static inline struct vertex vertex_between(struct vertex from, struct vertex to, double share)
{
	if (share >= 1)
		return to;
	return (struct vertex){ from.x + (to.x - from.x) * share,
				from.y + (to.y - from.y) * share };
}

/* What was asked for. */
struct marker_style {
	struct artwork *source; /* an image or a tile; NULL for a dot */
	uint32_t gid;		/* of that tile, or 0 */
	uint32_t color;
	const char *label; /* or NULL */
	struct marker_transform transform;
	const struct layer *layer; /* NULL if it floats */
};

/* The pictures that came of it. All zeroes holds nothing. */
struct appearance {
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
	struct appearance appearance;
	bool is_moving;
	struct journey journey;
	unsigned interruptions; /* counts the journeys that were cut short */

	/* Of one that stands, as of the last search that found it. */
	size_t rank; /* its layer's place among the layers */
	int32_t depth;
};

/* Copies the label, and holds the source. */
bool appearance_init(struct appearance *appearance, struct artwork_cache *artwork_cache,
		     const struct marker_style *style, const char *family, struct error *error);
void appearance_clear(struct appearance *appearance);

static inline bool appearance_is_animated(const struct appearance *appearance)
{
	return appearance->picture && appearance->picture->animation.count > 1;
}

/* It has a picture. */
static inline const struct placed_sprite *marker_sprite(const struct marker *marker, uint64_t time)
{
	return artwork_sprite(marker->appearance.picture, time, &(uint64_t){ 0 });
}

/* It fades, and is hidden, with its layer. */
static inline uint8_t marker_alpha(const struct marker *marker)
{
	return marker->appearance.style.layer ? layer_alpha(marker->appearance.style.layer) : 255;
}

/* Where a marker's parts are. A part that it lacks has an empty box. */
struct marker_layout {
	struct offset foot, label_foot;
	struct rect box, label_box;
};

/* In the world pixels of that zoom. */
struct marker_layout marker_lay_out(const struct marker *marker, int32_t zoom);

/* For one that stands: the map pixel that its picture is placed from. */
struct offset marker_foot(const struct marker *marker);

/* For one that stands: it is painted after its layer's stamps of this depth, or less. */
int32_t marker_depth(const struct marker *marker, const struct grid *grid);
