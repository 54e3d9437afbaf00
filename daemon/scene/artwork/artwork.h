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
struct artwork_cache;

struct artwork {
	/* Placed from the marker's point; never warped. An animated tile has one for each frame. */
	const struct placed_sprite *sprites;
	struct animation animation; /* with a count of 0 if it is still */
	struct rect reach;	    /* round all of them */
	/*
	 * To take from the marker's point before it is rounded down. It is a half for a tile that
	 * lies on cells of an odd size, whose centres are rounded otherwise than their corners.
	 */
	double lag_x, lag_y;
};

struct marker_transform {
	double size; /* of the longer side; NaN for the artwork's own */
	double degrees;
	/*
	 * With none, it is centred; but one that stands is on its feet if it is an image, and if it
	 * is a tile lies as it would on a cell whose centre is the marker's point.
	 */
	enum anchor anchor;
	bool stands;
};

struct artwork_cache *artwork_cache_create(struct budget *budget, struct error *error);
/* Every artwork must have been released. */
void artwork_cache_destroy(struct artwork_cache *cache);

/* For text_draw() and its like. */
struct text_context **artwork_cache_typesetter(struct artwork_cache *cache);

/* Each of these gives a reference, or NULL. Colours are 0xAARRGGBB, not premultiplied. */

/* Sources, for artwork_transform(). A file is read again if it has changed. */
struct artwork *artwork_of_file(struct artwork_cache *cache, const char *path, struct error *error);
struct artwork *artwork_of_tile(struct artwork_cache *cache, struct map *map, uint64_t map_count,
				uint32_t gid, struct error *error);

/* The size is above 0. */
struct artwork *artwork_transform(struct artwork_cache *cache, struct artwork *source,
				  const struct marker_transform *transform, struct error *error);
struct artwork *artwork_of_dot(struct artwork_cache *cache, uint32_t color,
			       const struct marker_transform *transform, struct error *error);

/* Readable on any map. The middle of its top edge is at (0, 0). */
struct artwork *artwork_of_label(struct artwork_cache *cache, const char *text, const char *family,
				 struct error *error);

/* All the pixels of a source's first frame. */
const struct image *artwork_image(const struct artwork *source);

/* Both take NULL. */
struct artwork *artwork_hold(struct artwork *artwork);
void artwork_release(struct artwork *artwork);

/* How it looks at that time of the tile clock, and until when. */
static inline const struct placed_sprite *artwork_sprite(const struct artwork *artwork,
							 uint64_t time, uint64_t *until)
{
	*until = ANIMATION_NEVER;
	if (artwork->animation.count == 0)
		return artwork->sprites;
	return &artwork->sprites[animation_frame_at(&artwork->animation, time, until)];
}
