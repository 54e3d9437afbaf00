/* A stamp is a picture made ready to paint: flipped, tinted, and placed from a point, its foot. */
#pragma once

#include "gfx/placed_sprite.h"
#include "map/tileset.h"

struct stamp {
	struct figure figure;	     /* how it looks, or at first if it is animated */
	const struct figure *frames; /* one for each frame of the tile's animation, or NULL */
	struct rect reach;	     /* round all of them */
	uint8_t alpha;
	/* On a tile layer: it is opaque on all of its cell's pixels; it draws on no others. */
	bool covers_cell, keeps_to_cell;
	uint32_t gid;	 /* on a tile layer: what the map calls it, with its flags */
	uint32_t number; /* and what its cells hold */
	uint32_t mean;	 /* and its colour if it were spread over its cell */
	const struct tile *tile;
};

/* How a tile is to be shown. */
struct placing {
	uint32_t flags; /* a gid's */
	bool hexagonal; /* the flags turn the tile, rather than swap its axes */
	uint32_t tint;
	/* The box that it is scaled into, from the pivot. */
	double x, y, width, height;
	/* The box is turned about the pivot, which is given from the foot. */
	double pivot_x, pivot_y, degrees;
};

bool stamp_place(struct stamp *stamp, struct pool *pool, struct tile *tile,
		 const struct placing *placing, struct error *error);

/* A whole image at its own size, with its top left at (x, y). */
bool stamp_place_image(struct stamp *stamp, struct pool *pool, const struct image *image,
		       uint32_t flips, uint32_t tint, struct offset at, struct error *error);

/* Sets `mean`, for cells of that many pixels. */
void stamp_find_mean(struct stamp *stamp, uint64_t cell_area);

static inline const struct figure *stamp_figure(const struct stamp *stamp, uint64_t time)
{
	uint64_t until;

	if (!stamp->frames)
		return &stamp->figure;
	return &stamp->frames[animation_frame_at(&stamp->tile->animation, time, &until)];
}
