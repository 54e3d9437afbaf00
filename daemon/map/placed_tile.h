/* A placed tile is ready to paint: flipped, tinted, and positioned from a point, its foot. */
#pragma once

#include "gfx/placed_sprite.h"
#include "map/tileset.h"

struct placed_tile {
	struct placed_sprite still;	    /* its picture, or its first frame */
	const struct placed_sprite *frames; /* one for each frame of its animation, or NULL */
	struct rect reach;		    /* round all of them */
	uint8_t alpha;
	/* On a tile layer: it is opaque on all of its cell's pixels; it draws on no others. */
	bool covers_cell, keeps_to_cell;
	bool blocks_cell; /* on a tile layer; see walls/tiles.h */
	double walk_cost;
	uint32_t gid;	 /* on a tile layer: what the map calls it, with its flags */
	uint32_t number; /* the value that its cells hold */
	uint32_t mean;	 /* its colour if it were spread over its cell */
	const struct tile *tile;
};

/* How a tile is to be shown. */
struct tile_transform {
	uint32_t flags; /* a gid's */
	bool hexagonal; /* the flags turn the tile, rather than swap its axes */
	uint32_t tint;
	/* The box that it is scaled into, from the pivot. */
	double x, y, width, height;
	/* The box is turned about the pivot, which is given from the foot. */
	double pivot_x, pivot_y, degrees;
};

/* Takes a point from the pixels of the tile's picture to where it is drawn, from the foot. */
void tile_transform_point(const struct tile *tile, const struct tile_transform *transform,
			  double *x, double *y);

/* A tile that has no picture draws nothing. */
bool placed_tile_init(struct placed_tile *placed, struct pool *pool, struct tile *tile,
		      const struct tile_transform *transform, struct error *error);

/* A whole image at its own size, with its top left at (x, y). */
bool placed_tile_init_image(struct placed_tile *placed, struct pool *pool,
			    const struct image *image, uint32_t flips, uint32_t tint,
			    struct offset at, struct error *error);

/* Sets `mean`, for cells of that many pixels. */
void placed_tile_find_mean(struct placed_tile *placed, uint64_t cell_area);

static inline const struct placed_sprite *placed_tile_sprite(const struct placed_tile *placed,
							     uint64_t time)
{
	uint64_t until;

	if (!placed->frames)
		return &placed->still;
	return &placed->frames[animation_frame_at(&placed->tile->animation, time, &until)];
}
