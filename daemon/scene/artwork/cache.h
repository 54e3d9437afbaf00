/* The cache behind artwork.h, for the files that draw artworks. */
#pragma once

#include "scene/artwork/artwork.h"

/* In all the frames of one artwork. It is drawn between two frames of the screen. */
#define ARTWORK_MAX_SIDE 4096
#define ARTWORK_MAX_PIXELS ((uint64_t)ARTWORK_MAX_SIDE * ARTWORK_MAX_SIDE)

enum piece_kind {
	PIECE_FILE,
	PIECE_TILE,
	PIECE_HALF,
	PIECE_POSE,
	PIECE_DOT,
	PIECE_LABEL,
};

/* All that an artwork's pixels and their place depend on. */
struct recipe {
	enum piece_kind kind;
	uint64_t numbers[6];
	const char *texts[2]; /* or NULL */
};

/* An artwork as its maker sees it. */
struct piece {
	struct artwork artwork;
	struct pool pool;
	struct artwork *source; /* held, if it was made of another */

	struct rect body;	     /* what its size and its anchors refer to */
	struct rect canvas;	     /* where each of the images lies */
	const struct image **images; /* one for each frame */
	struct figure *figures;

	struct studio *studio;
	struct recipe recipe;
	size_t references;
	struct piece *next; /* with the same hash */
};

/* Fills a new piece, from its pool. */
typedef bool piece_maker(struct piece *piece, const void *order, struct error *error);

/* A reference to the artwork of that recipe, which is made if the studio has none. */
struct artwork *studio_obtain(struct studio *studio, const struct recipe *recipe, piece_maker *make,
			      const void *order, struct error *error);

static inline const struct piece *piece_of(const struct artwork *artwork)
{
	return (const struct piece *)artwork;
}

static inline uint32_t piece_frame_count(const struct piece *piece)
{
	return MAX(piece->artwork.animation.count, 1);
}

/* Makes room for the frames of a copy of that animation, or for one frame if it is NULL. */
bool piece_start(struct piece *piece, const struct animation *animation, struct rect canvas,
		 struct error *error);

/* The image is finished, has the size of the canvas, and lasts as long as the piece. */
bool piece_set_frame(struct piece *piece, uint32_t frame, const struct image *image,
		     struct error *error);

/* The same for a sprite that is already made of the image. */
void piece_share_frame(struct piece *piece, uint32_t frame, const struct image *image,
		       const struct sprite *sprite);

/* The top left corner, from the anchor, of something of that size. */
static inline struct offset anchored_corner(enum anchor anchor, struct size size)
{
	return (struct offset){ -(size.width * (anchor % 3) / 2),
				-(size.height * (anchor / 3) / 2) };
}

/* For a recipe. */
static inline uint64_t bits_of(double number)
{
	union {
		double number;
		uint64_t bits;
	} both = { number };

	return both.bits;
}
