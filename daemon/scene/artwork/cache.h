/* The cache behind artwork.h, for the files that draw artworks. */
#pragma once

#include "scene/artwork/artwork.h"

/* In all the frames of one artwork. It is drawn between two frames of the screen. */
#define ARTWORK_MAX_SIDE 4096
#define ARTWORK_MAX_PIXELS ((uint64_t)ARTWORK_MAX_SIDE * ARTWORK_MAX_SIDE)

enum entry_kind {
	ARTWORK_FILE,
	ARTWORK_TILE,
	ARTWORK_HALF,
	ARTWORK_POSE,
	ARTWORK_DOT,
	ARTWORK_LABEL,
};

/* All that an artwork's pixels and their place depend on. */
struct cache_key {
	enum entry_kind kind;
	uint64_t numbers[6];
	const char *texts[2]; /* or NULL */
};

/* An artwork as its maker sees it. */
struct cache_entry {
	struct artwork artwork;
	struct pool pool;
	struct artwork *source; /* held, if it was made of another */

	struct rect body;	     /* what its size and its anchors refer to */
	struct rect canvas;	     /* where each of the images lies */
	const struct image **images; /* one for each frame */
	struct placed_sprite *sprites;

	struct artwork_cache *cache;
	struct cache_key key;
	size_t references;
	struct cache_entry *next; /* with the same hash */
};

/* Fills a new piece, from its pool. */
typedef bool artwork_builder(struct cache_entry *entry, const void *build_args,
			     struct error *error);

/* A reference to the artwork of that recipe, which is made if the studio has none. */
struct artwork *artwork_cache_obtain(struct artwork_cache *cache, const struct cache_key *key,
				     artwork_builder *make, const void *build_args,
				     struct error *error);

static inline const struct cache_entry *entry_of(const struct artwork *artwork)
{
	return (const struct cache_entry *)artwork;
}

static inline uint32_t entry_frame_count(const struct cache_entry *entry)
{
	return MAX(entry->artwork.animation.count, 1);
}

/* Makes room for the frames of a copy of that animation, or for one frame if it is NULL. */
bool entry_start(struct cache_entry *entry, const struct animation *animation, struct rect canvas,
		 struct error *error);

/* The image is finished, has the size of the canvas, and lasts as long as the piece. */
bool entry_set_frame(struct cache_entry *entry, uint32_t frame, const struct image *image,
		     struct error *error);

/* The same for a sprite that is already made of the image. */
void entry_share_frame(struct cache_entry *entry, uint32_t frame, const struct image *image,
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
