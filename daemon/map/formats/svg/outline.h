/* A shape's outline in map pixels, with its curves cut into straight pieces. */
#pragma once

#include "map/formats/svg/values.h"
#include "map/object.h"

/* Starts with its first four members. Points are given in the shape's own units. */
struct outline {
	struct pool *pool;
	struct error *error;
	cairo_matrix_t matrix;
	double tolerance; /* in map pixels */

	struct vertex *vertices;
	uint8_t *joints; /* each part starts with a JOINT_JUMP */
	size_t count;
	struct vertex start, at; /* of the part, and of the pen */
	bool is_drawing;	 /* the part has a vertex */
	bool has_failed;	 /* for want of memory; the error is set */
};

void outline_move(struct outline *outline, struct vertex to);
void outline_line(struct outline *outline, struct vertex to);
void outline_cubic(struct outline *outline, struct vertex first, struct vertex second,
		   struct vertex to);
/* As a path's A command. */
void outline_arc(struct outline *outline, struct vertex radii, double degrees, bool is_large,
		 bool sweeps, struct vertex to);
void outline_close(struct outline *outline);

/* A path's `d`, as far as its first mistake, which is where the picture ends too. */
void outline_path_data(struct outline *outline, const char *text);

/* Whether each part ends where it starts. */
bool outline_is_closed(const struct outline *outline);

/* Gives the object its shape, and vertices from that pool. The outline has some. */
bool outline_give(const struct outline *outline, bool as_area, struct object *object,
		  struct pool *pool);
