#include "demo/solids.h"

#include <math.h>

#include "demo/palette.h"

#define DRUM_SIDES 16
#define ARC_STEPS 4

/* Toward the sun, which is high in the south-west. */
static const struct vec sun = { -0.50F, 0.42F, 0.76F };
/* Shadows are kept short, because each of their pixels costs memory and blending. */
static const struct point shadow_per_height = { 0.40F, -0.10F };

static float dot(struct vec a, struct vec b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct vec shadow_of(struct vec at)
{
	return vec_moved(at, shadow_per_height.x * at.z, shadow_per_height.y * at.z, -at.z);
}

/* The light on the visible side of the face, as a value for color_lit(). */
static float light_on(const struct solids *solids, struct vec a, struct vec b, struct vec c,
		      struct vec d)
{
	struct vec p = vec_moved(c, -a.x, -a.y, -a.z), q = vec_moved(d, -b.x, -b.y, -b.z);
	struct vec normal = { p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x };
	float length =
		copysignf(sqrtf(dot(normal, normal)) + 1e-9F, dot(normal, solids->view->eye));

	return (dot(normal, sun) / length - 0.48F) * 0.31F;
}

static struct shape quad(const struct solids *solids, struct vec a, struct vec b, struct vec c,
			 struct vec d)
{
	const struct projection *view = solids->view;

	return (struct shape){ .corners = { project(view, a), project(view, b), project(view, c),
					    project(view, d) } };
}

static struct shape ellipse(struct point center, float half_width, float half_height)
{
	struct point corner = { center.x - half_width, center.y - half_height };
	struct point opposite = { center.x + half_width, center.y + half_height };

	return (struct shape){ .corners = { corner, corner, opposite, opposite }, .round = true };
}

static struct shape flat_circle(const struct solids *solids, struct vec center, float radius)
{
	const struct projection *view = solids->view;

	return ellipse(project(view, center), radius * hypotf(view->east.x, view->south.x),
		       radius * hypotf(view->east.y, view->south.y));
}

static void paint(struct solids *solids, struct shape shape, uint32_t top, uint32_t bottom)
{
	shape.top = top;
	shape.bottom = bottom;
	shape_list_add(&solids->shape_list, shape);
}

static void cast(struct solids *solids, struct shape shape)
{
	shape.shadow = true;
	shape_list_add(&solids->shape_list, shape);
}

struct wall box_south(struct cuboid box)
{
	return (struct wall){ vec_moved(box.base, 0, box.depth / 2, 0), { 1, 0, 0 }, box.width };
}

struct wall box_east(struct cuboid box)
{
	return (struct wall){ vec_moved(box.base, box.width / 2, 0, 0), { 0, -1, 0 }, box.depth };
}

struct vec wall_point(struct wall wall, float along, float up)
{
	return vec_moved(wall.origin, wall.right.x * along, wall.right.y * along, up);
}

void solids_decal(struct solids *solids, uint32_t color, struct vec a, struct vec b, struct vec c,
		  struct vec d)
{
	uint32_t lit = color_lit(color, light_on(solids, a, b, c, d));

	paint(solids, quad(solids, a, b, c, d), lit, lit);
}

void solids_face(struct solids *solids, uint32_t color, struct vec a, struct vec b, struct vec c,
		 struct vec d)
{
	solids_decal(solids, color, a, b, c, d);
	cast(solids, quad(solids, shadow_of(a), shadow_of(b), shadow_of(c), shadow_of(d)));
}

void solids_patch(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		  float width, float height)
{
	float left = along - width / 2, right = along + width / 2;

	solids_decal(solids, color, wall_point(wall, left, up), wall_point(wall, right, up),
		     wall_point(wall, right, up + height), wall_point(wall, left, up + height));
}

/* Half an ellipse, in level slices. A negative height turns it downward. */
static void half_round(struct solids *solids, uint32_t color, struct wall wall, float along,
		       float up, float radius, float height)
{
	for (int i = 0; i < ARC_STEPS; i++) {
		float low = (float)(M_PI_2 * i / ARC_STEPS),
		      high = (float)(M_PI_2 * (i + 1) / ARC_STEPS);
		float foot = up + height * sinf(low), head = up + height * sinf(high);

		solids_decal(solids, color, wall_point(wall, along - radius * cosf(low), foot),
			     wall_point(wall, along + radius * cosf(low), foot),
			     wall_point(wall, along + radius * cosf(high), head),
			     wall_point(wall, along - radius * cosf(high), head));
	}
}

void solids_arch(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		 float width, float height)
{
	float head = MIN(width / 2, height);

	if (height > head)
		solids_patch(solids, color, wall, along, up, width, height - head);
	half_round(solids, color, wall, along, up + height - head, width / 2, head);
}

void solids_dial(struct solids *solids, uint32_t color, struct wall wall, float along, float up,
		 float radius)
{
	half_round(solids, color, wall, along, up, radius, radius);
	half_round(solids, color, wall, along, up, radius, -radius);
}

void solids_box(struct solids *solids, uint32_t color, struct cuboid box)
{
	float x = box.width / 2, y = box.depth / 2;
	struct vec low[4], high[4];

	for (int i = 0; i < 4; i++) {
		low[i] = vec_moved(box.base, i < 2 ? -x : x, i % 3 ? y : -y, 0);
		high[i] = vec_moved(low[i], 0, 0, box.height);
	}
	solids_face(solids, color, low[3], low[2], high[2], high[3]);
	solids_face(solids, color, low[1], low[2], high[2], high[1]);
	solids_face(solids, color, high[0], high[1], high[2], high[3]);
	if (box.base.z == 0)
		cast(solids, quad(solids, low[0], low[1], low[2], low[3]));
}

static struct vec on_circle(struct vec center, float radius, float side)
{
	float angle = side * (float)(2 * M_PI / DRUM_SIDES);

	return vec_moved(center, radius * cosf(angle), radius * sinf(angle), 0);
}

void solids_drum(struct solids *solids, uint32_t color, struct drum drum)
{
	struct vec top = vec_moved(drum.base, 0, 0, drum.height);
	struct vec lean = { 0, 0, (drum.radius - drum.top_radius) / drum.height };

	for (int i = 0; i < DRUM_SIDES; i++) {
		float side = (float)i;

		if (dot(on_circle(lean, 1, side + 0.5F), solids->view->eye) > 0)
			solids_face(solids, color, on_circle(drum.base, drum.radius, side),
				    on_circle(drum.base, drum.radius, side + 1),
				    on_circle(top, drum.top_radius, side + 1),
				    on_circle(top, drum.top_radius, side));
	}
	solids_disc(solids, color_lit(color, 0.15F), top, drum.top_radius);
	cast(solids, flat_circle(solids, shadow_of(drum.base), drum.radius));
	cast(solids, flat_circle(solids, shadow_of(top), drum.top_radius));
}

void solids_ball(struct solids *solids, uint32_t color, struct vec center, float radius)
{
	float pixels = radius * solids->view->ball_width;

	paint(solids, ellipse(project(solids->view, center), pixels, pixels),
	      color_lit(color, 0.14F), color_lit(color, -0.14F));
	cast(solids, flat_circle(solids, shadow_of(center), radius));
}

void solids_disc(struct solids *solids, uint32_t color, struct vec center, float radius)
{
	paint(solids, flat_circle(solids, center, radius), color, color);
}

static struct shape line(struct point a, struct point b, float width)
{
	float scale = width / 2 / (hypotf(b.x - a.x, b.y - a.y) + 1e-9F);
	float x = (a.y - b.y) * scale, y = (b.x - a.x) * scale;

	return (struct shape){ .corners = { { a.x + x, a.y + y },
					    { b.x + x, b.y + y },
					    { b.x - x, b.y - y },
					    { a.x - x, a.y - y } } };
}

void solids_rod(struct solids *solids, uint32_t color, struct vec from, struct vec to, float width)
{
	const struct projection *view = solids->view;

	paint(solids, line(project(view, from), project(view, to), width), color, color);
	cast(solids, line(project(view, shadow_of(from)), project(view, shadow_of(to)), width));
}
