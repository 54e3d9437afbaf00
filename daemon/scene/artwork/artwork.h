/*
 * The pictures of markers and labels. Each is drawn once, shared by all that look alike, and freed
 * with the last of them. They hold their own pixels, so they outlast the map that a tile came from.
 */
#pragma once

#include "map/map.h"

/* In the order of the command table's choices: the column is anchor % 3, the row anchor / 3. */
enum anchor {
	ANCHOR_NONE = -1,
	ANCHOR_TOP_LEFT,
	ANCHOR_TOP,
	ANCHOR_TOP_RIGHT,
	ANCHOR_LEFT,
	ANCHOR_CENTER,
	ANCHOR_RIGHT,
	ANCHOR_BOTTOM_LEFT,
	ANCHOR_BOTTOM,
	ANCHOR_BOTTOM_RIGHT,
};

/* It keeps the artworks and the fonts, which it starts for the first text. */
struct studio;

struct artwork {
	/* Placed from the marker's point; never warped. An animated tile has one for each frame. */
	const struct figure *figures;
	struct animation animation; /* with a count of 0 if it is still */
	struct rect reach;	    /* round all of them */
	/*
	 * To take from the marker's point before it is rounded down. It is a half for a tile that
	 * lies on cells of an odd size, whose centres are rounded otherwise than their corners.
	 */
	double lag_x, lag_y;
};

struct posture {
	double size; /* of the longer side; NaN for the artwork's own */
	double degrees;
	/*
	 * With none, it is centred; but one that stands is on its feet if it is an image, and if it
	 * is a tile lies as it would on a cell whose centre is the marker's point.
	 */
	enum anchor anchor;
	bool stands;
};

struct studio *studio_create(struct budget *budget, struct error *error);
/* Every artwork must have been released. */
void studio_destroy(struct studio *studio);

/* For lettering_draw() and its like. */
struct typesetter **studio_typesetter(struct studio *studio);

/* Each of these gives a reference, or NULL. Colours are 0xAARRGGBB, not premultiplied. */

/* Sources, for artwork_pose(). A file is read again if it has changed. */
struct artwork *artwork_of_file(struct studio *studio, const char *path, struct error *error);
struct artwork *artwork_of_tile(struct studio *studio, struct map *map, uint64_t map_count,
				uint32_t gid, struct error *error);

/* The size is above 0. */
struct artwork *artwork_pose(struct studio *studio, struct artwork *source,
			     const struct posture *posture, struct error *error);
struct artwork *artwork_of_dot(struct studio *studio, uint32_t color, const struct posture *posture,
			       struct error *error);

/* Readable on any map. The middle of its top edge is at (0, 0). */
struct artwork *artwork_of_label(struct studio *studio, const char *text, const char *family,
				 struct error *error);

/* All the pixels of a source's first frame. */
const struct image *artwork_image(const struct artwork *source);

/* Both take NULL. */
struct artwork *artwork_hold(struct artwork *artwork);
void artwork_release(struct artwork *artwork);

/* How it looks at that time of the tile clock, and until when. */
static inline const struct figure *artwork_figure(const struct artwork *artwork, uint64_t time,
						  uint64_t *until)
{
	*until = ANIMATION_NEVER;
	if (artwork->animation.count == 0)
		return artwork->figures;
	return &artwork->figures[animation_frame_at(&artwork->animation, time, until)];
}
