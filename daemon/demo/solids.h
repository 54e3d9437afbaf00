/*
 * Solids in the town's space, lit by one sun and added to a shape list with their shadows. There is
 * no depth buffer: draw from the back to the front, and from the ground up.
 */
#pragma once

#include "demo/rasterizer.h"

#define VEC(x, y, z) ((struct vec){ x, y, z })

struct solids {
	const struct projection *view;
	struct shape_list shape_list;
};

/* `base` is the middle of the box's floor. */
struct cuboid {
	struct vec base;
	float width, depth, height;
};

/* A cylinder, a cone, or anything between. */
struct drum {
	struct vec base;
	float radius, top_radius, height;
};

/* An upright plane, measured to the right of its origin and up from it. */
struct wall {
	struct vec origin, right;
	float length;
};

static inline struct vec vec_moved(struct vec at, float x, float y, float z)
{
	return VEC(at.x + x, at.y + y, at.z + z);
}

static inline struct vec vec_between(struct vec a, struct vec b, float part)
{
	return vec_moved(a, (b.x - a.x) * part, (b.y - a.y) * part, (b.z - a.z) * part);
}

/* A wall's origin is the middle of its bottom edge. */
struct wall box_south(struct cuboid box);
struct wall box_east(struct cuboid box);
struct vec wall_point(struct wall wall, float along, float up);

/* A flat, convex face. For a triangle, give a corner twice. A decal casts no shadow. */
void solids_face(struct solids *solids, uint32_t color, struct vec a, struct vec b, struct vec c,
		 struct vec d);
void solids_decal(struct solids *solids, uint32_t color, struct vec a, struct vec b, struct vec c,
		  struct vec d);

/* Decals on a wall: a rectangle by the middle of its foot, the same with a round head, a circle. */
void solids_patch(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		  float width, float height);
void solids_arch(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		 float width, float height);
void solids_dial(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		 float radius);

void solids_box(struct solids *solids, uint32_t color, struct cuboid box);
void solids_drum(struct solids *solids, uint32_t color, struct drum drum);
void solids_ball(struct solids *solids, uint32_t color, struct vec center, float radius);
/* Lies flat, and casts no shadow. */
void solids_disc(struct solids *solids, uint32_t color, struct vec center, float radius);
/* A line, `width` pixels thick. */
void solids_rod(struct solids *solids, uint32_t color, struct vec from, struct vec to, float width);
