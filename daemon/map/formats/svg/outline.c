#include "map/formats/svg/outline.h"

#define MAX_CURVE_STEPS 256

static struct vertex on_map(const struct outline *outline, struct vertex point)
{
	cairo_matrix_transform_point(&outline->matrix, &point.x, &point.y);
	return point;
}

static void append(struct outline *outline, struct vertex own, enum joint joint)
{
	size_t count = outline->count + 1;
	struct vertex *vertices = outline->has_failed
					  ? NULL
					  : pool_grow(outline->pool, outline->vertices, count,
						      sizeof(*vertices), outline->error);
	uint8_t *joints =
		vertices ? pool_grow(outline->pool, outline->joints, count, 1, outline->error)
			 : NULL;

	outline->vertices = vertices ? vertices : outline->vertices;
	outline->has_failed = !joints;
	if (!joints)
		return;
	outline->joints = joints;
	vertices[outline->count] = on_map(outline, own);
	joints[outline->count++] = (uint8_t)joint;
}

static void draw_to(struct outline *outline, struct vertex to, enum joint joint)
{
	if (!outline->is_drawing)
		append(outline, outline->at, JOINT_JUMP);
	outline->is_drawing = true;
	append(outline, to, joint);
	outline->at = to;
}

void outline_move(struct outline *outline, struct vertex to)
{
	outline->start = outline->at = to;
	outline->is_drawing = false;
}

void outline_line(struct outline *outline, struct vertex to)
{
	draw_to(outline, to, JOINT_CORNER);
}

void outline_close(struct outline *outline)
{
	if (outline->is_drawing && distance_between(outline->at, outline->start) > 0)
		outline_line(outline, outline->start);
	outline_move(outline, outline->start);
}

/* With n steps, a curve strays from its chords by at most `bend` / (8 n^2). */
static int steps_for(const struct outline *outline, double bend)
{
	return (int)fmax(fmin(ceil(sqrt(bend / (8 * outline->tolerance))), MAX_CURVE_STEPS), 1);
}

static double bend_at(const struct outline *outline, struct vertex before, struct vertex at,
		      struct vertex after)
{
	return 12 * distance_between(on_map(outline, at),
				     on_map(outline, vertex_between(before, after, 0.5)));
}

void outline_cubic(struct outline *outline, struct vertex first, struct vertex second,
		   struct vertex to)
{
	struct vertex from = outline->at;
	int steps = steps_for(outline, fmax(bend_at(outline, from, first, second),
					    bend_at(outline, first, second, to)));

	for (int i = 1; i < steps; i++) {
		double t = (double)i / steps;
		struct vertex middle = vertex_between(first, second, t);

		draw_to(outline,
			vertex_between(vertex_between(vertex_between(from, first, t), middle, t),
				       vertex_between(middle, vertex_between(second, to, t), t), t),
			JOINT_CURVE);
	}
	outline_line(outline, to);
}

/* It is worked out in the space where the ellipse is a circle of radius 1. */
void outline_arc(struct outline *outline, struct vertex radii, double degrees, bool is_large,
		 bool sweeps, struct vertex to)
{
	struct vertex middle = vertex_between(outline->at, to, 0.5), half = outline->at;
	cairo_matrix_t from_circle, to_circle;

	cairo_matrix_init_translate(&from_circle, middle.x, middle.y);
	cairo_matrix_rotate(&from_circle, degrees * (M_PI / 180));
	cairo_matrix_scale(&from_circle, fabs(radii.x), fabs(radii.y));
	to_circle = from_circle;
	if (distance_between(outline->at, to) == 0 ||
	    cairo_matrix_invert(&to_circle) != CAIRO_STATUS_SUCCESS) {
		outline_line(outline, to);
		return;
	}
	cairo_matrix_transform_point(&to_circle, &half.x, &half.y);

	/* Radii that are too small to reach grow until they do. */
	double reach = hypot(half.x, half.y), radius = fmax(reach, 1);
	double aside =
		sqrt(radius * radius - reach * reach) / reach * (is_large == sweeps ? -1 : 1);
	struct vertex center = { half.y * aside, -half.x * aside };
	double first = atan2(half.y - center.y, half.x - center.x),
	       small = 2 * asin(reach / radius);
	double turn = (is_large ? 2 * M_PI - small : small) * (sweeps ? 1 : -1);
	const cairo_matrix_t *matrix = &outline->matrix;
	double scale = fmax(hypot(matrix->xx, matrix->yx), hypot(matrix->xy, matrix->yy));
	int steps = steps_for(outline,
			      fmax(fabs(radii.x), fabs(radii.y)) * radius * scale * turn * turn);

	for (int i = 1; i < steps; i++) {
		struct vertex point = { center.x + radius * cos(first + turn * i / steps),
					center.y + radius * sin(first + turn * i / steps) };

		cairo_matrix_transform_point(&from_circle, &point.x, &point.y);
		draw_to(outline, point, JOINT_CURVE);
	}
	outline_line(outline, to);
}

static size_t end_of_part(const struct outline *outline, size_t first)
{
	size_t end = first + 1;

	while (end < outline->count && outline->joints[end] != JOINT_JUMP)
		end++;
	return end;
}

static bool is_closed(const struct outline *outline, size_t first, size_t end)
{
	return end - first > 3 &&
	       distance_between(outline->vertices[first], outline->vertices[end - 1]) <=
		       outline->tolerance;
}

bool outline_is_closed(const struct outline *outline)
{
	for (size_t first = 0, end; first < outline->count; first = end) {
		end = end_of_part(outline, first);
		if (!is_closed(outline, first, end))
			return false;
	}
	return true;
}

/* An area's parts make one polygon, which returns to its first vertex after each. */
bool outline_give(const struct outline *outline, bool as_area, struct object *object,
		  struct pool *pool)
{
	size_t parts = 0, count = 0;

	for (size_t i = 0; i < outline->count; i++)
		parts += outline->joints[i] == JOINT_JUMP;

	size_t room = outline->count + 2 * parts;
	struct vertex *vertices = pool_alloc(pool, room, sizeof(*vertices) + 1, outline->error);

	if (!vertices)
		return false;

	uint8_t *joints = (uint8_t *)&vertices[room];

	for (size_t first = 0, end; first < outline->count; first = end) {
		end = end_of_part(outline, first);
		for (size_t i = first; i < end - (as_area && is_closed(outline, first, end)); i++) {
			vertices[count] = outline->vertices[i];
			joints[count++] = i == 0 ? JOINT_CORNER : outline->joints[i];
		}
		if (as_area && parts > 1)
			vertices[count++] = outline->vertices[first];
		if (as_area && first > 0) {
			vertices[count] = vertices[0];
			joints[count++] = JOINT_JUMP;
		}
	}
	object->shape = as_area ? SHAPE_POLYGON : SHAPE_POLYLINE;
	object->vertices = vertices;
	object->joints = joints;
	object->vertex_count = count;
	return true;
}
