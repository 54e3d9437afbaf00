/* Projects the town's 3D space to pixels. The drawing code knows nothing else about the grid. */
#pragma once

#include "base/geometry.h"

/* In cells: x runs east, y south and z up. Only south and east walls are ever seen. */
struct vec {
	float x, y, z;
};

struct point {
	float x, y;
};

struct projection {
	struct size tile;
	struct point east, south; /* where a step of one cell goes */
	float rise;		  /* pixels for a cell of height */
	float ball_width;	  /* pixels across a ball one cell wide */
	struct vec eye;		  /* toward the viewer */
};

static inline struct point project(const struct projection *view, struct vec at)
{
	return (struct point){ at.x * view->east.x + at.y * view->south.x,
			       at.x * view->east.y + at.y * view->south.y - at.z * view->rise };
}

/* The place on the ground that is seen there. */
static inline struct vec unproject(const struct projection *view, struct point at)
{
	float area = view->east.x * view->south.y - view->east.y * view->south.x;

	return (struct vec){ (at.x * view->south.y - at.y * view->south.x) / area,
			     (at.y * view->east.x - at.x * view->east.y) / area, 0 };
}
