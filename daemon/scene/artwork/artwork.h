/*
 * The pictures of markers, labels and controls. Each is drawn once, shared by all that look alike,
 * and freed with the last of them. They hold their own pixels, so they outlast a tile's map.
 */
#pragma once

#include "base/jobs.h"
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

struct label_style {
	int32_t size;
	uint32_t color, halo; /* with a halo of 0, it is on a plate */
};

#define USUAL_LABEL ((struct label_style){ 15, 0xff202124, 0 })

/* It also keeps the fonts, which it opens for the first text. */
struct artwork_cache *artwork_cache_create(struct budget *budget, struct jobs *jobs,
					   struct error *error);
/* Every artwork must have been released, and every job must be done. */
void artwork_cache_destroy(struct artwork_cache *cache);

/*
 * Whoever asks for artworks. Starts as { cache }, and then has a missing one built at once.
 *
 * With `may_wait`, jobs build whatever is slow, and meanwhile asking for it fails with
 * ERROR_NOT_NOW. The request holds all that it asked for, failures too. So once it is ready, asking
 * again gets further: to the end, or to an artwork that is built from those.
 */
struct artwork_request {
	struct artwork_cache *cache;
	bool may_wait;
	uint64_t work;		/* the pixels that were built at once since it began to wait */
	struct hash_table held; /* by their address, or by that of their path */
	size_t ready_slots;	/* at the start of that table, which have no job left */
};

/* Sets `may_wait`, and lets it build a few small artworks at once again. */
void artwork_request_begin(struct artwork_request *request);
bool artwork_request_is_ready(struct artwork_request *request);
/* Cancels the jobs that nobody else waits for. The request can be used again. */
void artwork_request_clear(struct artwork_request *request);

/* Each of these gives a reference, or NULL. Colours are 0xAARRGGBB, not premultiplied. */

/*
 * Sources, for artwork_transform(). A file is read again if it has changed, unless the request has
 * already asked with the very same string. A tile is always copied at once.
 */
struct artwork *artwork_of_file(struct artwork_request *request, const char *path,
				struct error *error);
struct artwork *artwork_of_tile(struct artwork_request *request, struct map *map, uint32_t gid,
				struct error *error);

/* The size is above 0. */
struct artwork *artwork_transform(struct artwork_request *request, struct artwork *source,
				  const struct marker_transform *transform, struct error *error);
struct artwork *artwork_of_dot(struct artwork_request *request, uint32_t color,
			       const struct marker_transform *transform, struct error *error);

/* Readable on any map. The middle of its top edge is at (0, 0). */
struct artwork *artwork_of_label(struct artwork_request *request, const char *text,
				 const char *family, struct label_style style, struct error *error);

/* Text for a control. The left of its ink and the top of its lines are at (0, 0). */
struct text_look {
	int32_t size;
	uint32_t color;
	bool bold;
	enum text_align across;
	int32_t max_lines, max_height; /* see struct text_style */
	struct size room;	       /* it is wrapped and cut to this, unless that is empty */
};

struct text_metrics {
	struct size size;    /* the width of its ink, and the height of its lines */
	int32_t left, right; /* where the lines begin and end, with their spaces */
	bool is_right_to_left;
};

struct artwork *artwork_of_text(struct artwork_request *request, const char *text,
				const char *family, const struct text_look *look,
				struct error *error);
struct text_metrics artwork_text_metrics(const struct artwork *text);

/*
 * A file's picture, centred on (0, 0), with a longer side of that size. The file's own is not kept.
 */
struct artwork *artwork_of_thumbnail(struct artwork_request *request, const char *path,
				     int32_t side, struct error *error);

/* With its quiet zone, and with a square of that many pixels for each module. */
struct artwork *artwork_of_qr_code(struct artwork_request *request, const char *text,
				   int32_t module, struct error *error);

/* Its own copy of the text that it was made for, or NULL. */
const char *artwork_text(const struct artwork *artwork);

/* All the pixels of a source's first frame. */
const struct image *artwork_image(const struct artwork *source);

/* Both take NULL. */
struct artwork *artwork_hold(struct artwork *artwork);
void artwork_release(struct artwork *artwork);

/* How it looks at that time of the animation clock, and until when. */
static inline const struct placed_sprite *artwork_sprite(const struct artwork *artwork,
							 uint64_t time, uint64_t *until)
{
	*until = ANIMATION_NEVER;
	if (artwork->animation.count == 0)
		return artwork->sprites;
	return &artwork->sprites[animation_frame_at(&artwork->animation, time, until)];
}
