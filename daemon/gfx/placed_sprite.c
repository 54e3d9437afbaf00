#include "gfx/placed_sprite.h"

#include <math.h>
#include <string.h>

/* Between these, a warp's sums fit 64 bits. What is smaller covers no pixel to speak of. */
#define MIN_SCALE 0x1p-13
#define MAX_REACH (1 << 22)

struct turn turn_by(double degrees)
{
	double radians = fmod(degrees, 360) * (M_PI / 180);

	if (fmod(degrees, 90) == 0)
		return (struct turn){ round(cos(radians)), round(sin(radians)) };
	return (struct turn){ cos(radians), sin(radians) };
}

/* The pixels whose centres lie within the ink's four corners. */
static bool find_box(const struct sprite *sprite, const struct pose *pose, struct turn turn,
		     struct rect *box)
{
	double low[2] = { HUGE_VAL, HUGE_VAL }, high[2] = { -HUGE_VAL, -HUGE_VAL };
	struct rect ink = sprite->ink;

	for (int corner = 0; corner < 4; corner++) {
		double x =
			((corner & 1 ? ink.x1 : ink.x0) - sprite->size.width / 2.0) * pose->scale_x;
		double y = ((corner & 2 ? ink.y1 : ink.y0) - sprite->size.height / 2.0) *
			   pose->scale_y;

		turn_point(turn, &x, &y);

		const double at[2] = { floor(pose->x + x + 0.5), floor(pose->y + y + 0.5) };

		for (int axis = 0; axis < 2; axis++) {
			low[axis] = fmin(low[axis], at[axis]);
			high[axis] = fmax(high[axis], at[axis]);
		}
	}
	if (fmin(low[0], low[1]) < -MAX_REACH || fmax(high[0], high[1]) > MAX_REACH)
		return false;
	*box = (struct rect){ (int32_t)low[0], (int32_t)low[1], (int32_t)high[0],
			      (int32_t)high[1] };
	return true;
}

static int64_t fixed(double number)
{
	return (int64_t)floor(ldexp(number, WARP_SHIFT));
}

static struct warp find_warp(const struct figure *figure, const struct pose *pose, struct turn turn)
{
	const struct sprite *sprite = figure->sprite;
	double x = figure->box.x0 + 0.5 - pose->x, y = figure->box.y0 + 0.5 - pose->y;

	turn_point((struct turn){ turn.cos, -turn.sin }, &x, &y);
	/* A centre on the line between two pixels takes the first, as in Qt. */
	return (struct warp){
		.u = fixed(x / pose->scale_x + sprite->size.width / 2.0 - sprite->ink.x0) - 1,
		.v = fixed(y / pose->scale_y + sprite->size.height / 2.0 - sprite->ink.y0) - 1,
		.u_by_x = fixed(turn.cos / pose->scale_x),
		.v_by_x = fixed(-turn.sin / pose->scale_y),
		.u_by_y = fixed(turn.sin / pose->scale_x),
		.v_by_y = fixed(turn.cos / pose->scale_y),
	};
}

bool figure_place(struct figure *figure, struct pool *pool, const struct sprite *sprite,
		  const struct pose *pose, struct error *error)
{
	struct turn turn = turn_by(pose->degrees);

	*figure = (struct figure){ .sprite = sprite };
	if (rect_is_empty(sprite->ink) ||
	    fmin(fabs(pose->scale_x), fabs(pose->scale_y)) < MIN_SCALE)
		return true;
	if (!find_box(sprite, pose, turn, &figure->box))
		return fail(error, ERROR_LIMIT, "a picture reaches further than %d pixels",
			    MAX_REACH);
	if (pose->scale_x == 1 && pose->scale_y == 1 && turn.cos == 1 && turn.sin == 0) {
		figure->box = rect_at(figure->box.x0, figure->box.y0, rect_size(sprite->ink));
		return true;
	}

	struct warp *warp = pool_alloc(pool, 1, sizeof(*warp), error);

	if (warp)
		*warp = find_warp(figure, pose, turn);
	figure->warp = warp;
	return warp != NULL;
}

void figure_sample(const struct figure *figure, int32_t x, int32_t y, int32_t count,
		   uint32_t *pixels)
{
	const struct sprite *sprite = figure->sprite;
	const struct warp *warp = figure->warp;
	uint64_t width = (uint64_t)rect_width(sprite->ink),
		 height = (uint64_t)rect_height(sprite->ink);

	x -= figure->box.x0;
	y -= figure->box.y0;
	if (!warp) {
		memcpy(pixels, &sprite->pixels[(size_t)y * sprite->stride + x], (size_t)count * 4);
		return;
	}

	int64_t u = warp->u + x * warp->u_by_x + y * warp->u_by_y;
	int64_t v = warp->v + x * warp->v_by_x + y * warp->v_by_y;

	for (int32_t i = 0; i < count; i++, u += warp->u_by_x, v += warp->v_by_x) {
		uint64_t col = (uint64_t)u >> WARP_SHIFT, row = (uint64_t)v >> WARP_SHIFT;

		pixels[i] = col < width && row < height ? sprite->pixels[row * sprite->stride + col]
							: 0;
	}
}
