/* A sprite put somewhere: at whole pixels, or scaled and turned, with no smoothing. */
#pragma once

#include "gfx/sprite.h"

#define WARP_SHIFT 24

/*
 * Where the centre of the box's first pixel falls in the sprite's trimmed part, in fixed point, and
 * how that changes with x and y. It is relative to the placed sprite, never to the area being
 * painted, so a pixel is the same whichever rectangle it is painted in.
 */
struct warp {
	int64_t u, v;
	int64_t u_by_x, v_by_x, u_by_y, v_by_y;
};

struct placed_sprite {
	const struct sprite *sprite;
	struct rect box;	 /* round all that it draws */
	const struct warp *warp; /* NULL if the box is just the trimmed part */
};

/* A rotation, clockwise on the screen. */
struct angle {
	double cos, sin;
};

/* The result is exact at right angles. */
struct angle angle_of(double degrees);

static inline void rotate_point(struct angle angle, double *x, double *y)
{
	double old_x = *x;

	*x = old_x * angle.cos - *y * angle.sin;
	*y = old_x * angle.sin + *y * angle.cos;
}

/* The sprite is scaled and rotated about its centre, and the centre is put at (x, y). */
struct sprite_transform {
	double x, y;
	double scale_x, scale_y;
	double degrees;
};

bool placed_sprite_init(struct placed_sprite *picture, struct pool *pool,
			const struct sprite *sprite, const struct sprite_transform *placement,
			struct error *error);

/* Samples the pixels from (x, y) to the right. All must be in the placed sprite's box. */
void placed_sprite_sample(const struct placed_sprite *picture, int32_t x, int32_t y, int32_t count,
			  uint32_t *pixels);
