#include "gfx/placed_sprite.h"

#include <math.h>
#include <string.h>

/* Between these scales, a warp's sums fit 64 bits. A smaller sprite covers almost no pixel. */
#define MIN_SCALE 0x1p-13
#define MAX_REACH (1 << 22)

struct angle angle_of(double degrees)
{
	double radians = fmod(degrees, 360) * (M_PI / 180);

	if (fmod(degrees, 90) == 0)
		return (struct angle){ round(cos(radians)), round(sin(radians)) };
	return (struct angle){ cos(radians), sin(radians) };
}

/* Finds the pixels whose centres lie within the four corners of the trimmed part. */
static bool find_box(const struct sprite *sprite, const struct sprite_transform *placement,
		     struct angle angle, struct rect *box)
{
	double low[2] = { HUGE_VAL, HUGE_VAL }, high[2] = { -HUGE_VAL, -HUGE_VAL };
	struct rect trimmed = sprite->trimmed;

	for (int corner = 0; corner < 4; corner++) {
		double x = ((corner & 1 ? trimmed.x1 : trimmed.x0) - sprite->size.width / 2.0) *
			   placement->scale_x;
		double y = ((corner & 2 ? trimmed.y1 : trimmed.y0) - sprite->size.height / 2.0) *
			   placement->scale_y;

		rotate_point(angle, &x, &y);

		const double at[2] = { floor(placement->x + x + 0.5),
				       floor(placement->y + y + 0.5) };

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

static struct warp find_warp(const struct placed_sprite *picture,
			     const struct sprite_transform *placement, struct angle angle)
{
	const struct sprite *sprite = picture->sprite;
	double x = picture->box.x0 + 0.5 - placement->x, y = picture->box.y0 + 0.5 - placement->y;

	rotate_point((struct angle){ angle.cos, -angle.sin }, &x, &y);
	/* A centre on the line between two pixels takes the first, as in Qt. */
	return (struct warp){
		.u = fixed(x / placement->scale_x + sprite->size.width / 2.0 - sprite->trimmed.x0) -
		     1,
		.v = fixed(y / placement->scale_y + sprite->size.height / 2.0 -
			   sprite->trimmed.y0) -
		     1,
		.u_by_x = fixed(angle.cos / placement->scale_x),
		.v_by_x = fixed(-angle.sin / placement->scale_y),
		.u_by_y = fixed(angle.sin / placement->scale_x),
		.v_by_y = fixed(angle.cos / placement->scale_y),
	};
}

bool placed_sprite_init(struct placed_sprite *picture, struct pool *pool,
			const struct sprite *sprite, const struct sprite_transform *placement,
			struct error *error)
{
	struct angle angle = angle_of(placement->degrees);

	*picture = (struct placed_sprite){ .sprite = sprite };
	if (rect_is_empty(sprite->trimmed) ||
	    fmin(fabs(placement->scale_x), fabs(placement->scale_y)) < MIN_SCALE)
		return true;
	if (!find_box(sprite, placement, angle, &picture->box))
		return fail(error, ERROR_LIMIT, "a picture reaches further than %d pixels",
			    MAX_REACH);
	if (placement->scale_x == 1 && placement->scale_y == 1 && angle.cos == 1 &&
	    angle.sin == 0) {
		picture->box =
			rect_at(picture->box.x0, picture->box.y0, rect_size(sprite->trimmed));
		return true;
	}

	struct warp *warp = pool_alloc(pool, 1, sizeof(*warp), error);

	if (warp)
		*warp = find_warp(picture, placement, angle);
	picture->warp = warp;
	return warp != NULL;
}

void placed_sprite_sample(const struct placed_sprite *picture, int32_t x, int32_t y, int32_t count,
			  uint32_t *pixels)
{
	const struct sprite *sprite = picture->sprite;
	const struct warp *warp = picture->warp;
	uint64_t width = (uint64_t)rect_width(sprite->trimmed),
		 height = (uint64_t)rect_height(sprite->trimmed);

	x -= picture->box.x0;
	y -= picture->box.y0;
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
