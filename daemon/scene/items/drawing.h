/*
 * The polylines of one item: one for an area, one for each floor of a line, and many for an
 * overlay. They never change: another drawing takes their place. Rectangles and pixels are in a
 * projection's world.
 */
#pragma once

#include "base/box_tree.h"
#include "scene/items/polyline.h"

#define DRAWING_MAX_PATHS (1 << 19)

struct drawing;

/* For whoever keeps something for a drawing. */
struct drawing_listener {
	void (*outdated)(void *data, const struct drawing *drawing); /* may be NULL */
	void *data;
};

/* A worker may read a copy of this struct, from drawing_lend() to drawing_return(). */
struct drawing {
	struct polyline *paths; /* the lowest first */
	size_t count;
	double scale;	/* the map pixels in one unit of their points */
	int floor_id;	/* whose paths are shown */
	struct box box; /* round those */
	double reach;	/* the greatest of theirs */
	struct box_tree tree;
	struct overlay_file *file; /* that they come from; or NULL */

	struct pool pool;
	const struct drawing_listener *listener; /* it must outlast the holders; or NULL */
	size_t holders, borrowers;
};

/* An empty one with one holder. Give it paths from its pool, and then finish it. */
struct drawing *drawing_create(struct budget *budget, struct error *error);
bool drawing_finish(struct drawing *drawing, struct error *error);

/* A finished one, of copies of the polylines' styles, floors and points. It shows the first's
 * floor. */
struct drawing *drawing_of_polylines(struct budget *budget, const struct polyline *polylines,
				     size_t count, struct error *error);

struct drawing *drawing_hold(struct drawing *drawing);
void drawing_release(struct drawing *drawing); /* takes NULL */
struct drawing *drawing_lend(const struct drawing *drawing);
void drawing_return(struct drawing *drawing);

void drawing_rescale(struct drawing *drawing, double factor);
void drawing_show_floor(struct drawing *drawing, int floor_id);

/* Round its paths on that floor, in their own units. */
struct box drawing_box_on(const struct drawing *drawing, int floor_id);

static inline size_t drawing_point_count(const struct drawing *drawing)
{
	size_t count = 0;

	for (size_t i = 0; i < drawing->count; i++)
		count += drawing->paths[i].count;
	return count;
}

/* From its own points to the world, for the functions of polyline.h. */
static inline struct projection drawing_projection(const struct drawing *drawing,
						   struct projection projection)
{
	return (struct projection){ projection.zoom * drawing->scale, projection.origin };
}

struct rect drawing_bounds(const struct drawing *drawing, struct projection projection);
void drawing_damage(const struct drawing *drawing, struct projection projection, struct rect view,
		    struct region *damage);
/* As polyline_cost(). */
uint64_t drawing_cost(const struct drawing *drawing, struct projection projection,
		      struct rect rect);

/* Visits, from the lowest, the paths that may draw in the rectangle. */
void drawing_visit(const struct drawing *drawing, struct projection projection, struct rect rect,
		   void (*visit)(void *data, const struct polyline *path), void *data);
bool drawing_holds(const struct drawing *drawing, struct projection projection,
		   struct offset pixel);
