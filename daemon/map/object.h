/* An object: a named place with a shape, and for a tile or text also a picture. */
#pragma once

#include "base/spatial_index.h"
#include "map/grid.h"
#include "map/placed_tile.h"
#include "map/polygon.h"
#include "text/layout.h"

#define OBJECT_MAX_SIDE (1 << 20)
/* A line holds the points that are this near: from a pixel's centre to its corner. */
#define OBJECT_TOUCH 0.7072

enum object_shape {
	SHAPE_RECTANGLE,
	SHAPE_ELLIPSE,
	SHAPE_CAPSULE,
	SHAPE_POINT,
	SHAPE_POLYGON,
	SHAPE_POLYLINE,
	SHAPE_TEXT,
	SHAPE_TILE,
};

/* How an outline comes to one of its vertices. */
enum joint {
	JOINT_CORNER,
	JOINT_CURVE, /* the vertex only approximates a curve */
	JOINT_JUMP,  /* no edge leads to it: it starts another part, or returns from one */
};

struct object {
	/* As the file gives it. */
	int32_t id;
	const char *name, *class_name;
	const char *properties, *defaults; /* see properties.h */
	bool visible;
	enum object_shape shape;
	double x, y, width, height, degrees, opacity;
	const struct vertex *vertices;
	size_t vertex_count;
	const uint8_t *joints; /* one for each vertex; or NULL if all are corners */
	unsigned long line;    /* in an SVG; else 0 */
	const struct text_style *style;
	struct tile *tile;
	uint32_t flags; /* the gid's */

	/* Where that is on the map. */
	const struct layer *layer;
	struct vertex origin;	      /* in map pixels */
	struct vertex x_axis, y_axis; /* what one step in the shape's own x and y is there */
	struct vertex low, high;      /* the corners of the shape's box, in its own x and y */
	struct vertex inner;	      /* a point that the shape holds, in its own x and y */
	struct offset foot;
	struct placed_tile *placed; /* NULL if there is nothing to draw */
	struct rect bounds;	    /* round the shape and the picture */

	double walk_cost; /* see properties.h */
	size_t order;	  /* in its layer; 0 is painted first */
	struct spatial_index_entry entry;
	const struct object *next_namesake;
	const struct object *next_shape; /* of the same tile */
};

static inline struct vertex vertex_of(struct map_point point)
{
	return (struct vertex){ map_point_x(point), map_point_y(point) };
}

/* The cell that feet at this point, in map pixels, stand on. */
static inline struct cell cell_under(const struct grid *grid, struct vertex feet)
{
	return grid_cell_at(grid, map_point_from(feet.x, feet.y));
}

/* Whether the edge that ends at this vertex is no part of the outline. */
static inline bool joint_jumps(const uint8_t *joints, size_t index)
{
	return joints && joints[index] == JOINT_JUMP;
}

const char *shape_name(enum object_shape shape);

/* Works out where the object is, and its picture, in its layer and on this grid. */
bool object_place(struct object *object, const struct grid *grid, struct pool *pool,
		  struct text_context **text_context, struct error *error);

/* The same for a shape with no picture, whose origin and axes are already set. */
bool object_measure(struct object *object, struct pool *pool, struct error *error);

/* Makes it a collision shape of the tile. Its map pixels are then those of the tile's grid. */
bool object_attach_to_tile(struct object *object, struct tile *tile, struct error *error);

/* How a tile object's tile lies, from the object's foot. */
struct tile_transform object_tile_transform(const struct object *object, const struct grid *grid);

void object_move(struct object *object, struct offset distance);

/* The middle of the shape's box, in map pixels. */
struct vertex object_center(const struct object *object);

/* The same if the shape holds that. Otherwise, as for an L or a ring, a point well inside it. */
struct vertex object_inner_point(const struct object *object);

/* The whole map pixels that its shape takes, either side of its centre. */
struct size object_size(const struct object *object);

/* Points and lines have no area: they hold what is within a pixel's corner of them. */
bool object_holds(const struct object *object, struct vertex point);

/* Curves are true to 1/256 of a pixel, unless they are huge. A point takes its cell's shape. */
bool object_polygon(const struct object *object, const struct grid *grid, struct pool *pool,
		    struct polygon *polygon, struct error *error);
bool cell_polygon(struct cell cell, const struct grid *grid, struct pool *pool,
		  struct polygon *polygon, struct error *error);
