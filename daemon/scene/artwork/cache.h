/* The cache behind artwork.h, for the files that draw artworks. */
#pragma once

#include "scene/artwork/artwork.h"

/* In all the frames of one artwork. */
#define ARTWORK_MAX_SIDE 4096
#define ARTWORK_MAX_PIXELS ((uint64_t)ARTWORK_MAX_SIDE * ARTWORK_MAX_SIDE)

/* The work of something that is always worth a job. */
#define WORK_UNKNOWN UINT32_MAX

struct artwork_cache {
	struct pool pool;
	struct jobs *jobs;
	struct hash_table entries; /* by their keys' hashes */
	uint64_t last_serial;
	struct job_series
		short_texts; /* one at a time, so that one set of fonts does for them all */
	/* A thread takes the first that is free, so that most never open their fonts. */
	struct font_slot {
		atomic_bool is_taken;
		struct text_context *context;
	} fonts[JOBS_MAX_THREADS + 1];
};

struct cache_entry;

struct artwork_type {
	/* Fills a new entry, from its pool. It may run on a worker, so it uses no cache. */
	bool (*build)(struct cache_entry *entry, const void *args, struct error *error);
	bool uses_fonts;
	bool is_of_any_size; /* else ARTWORK_MAX_PIXELS applies */
	bool keeps_sources;  /* else they are released once it is built */
};

/* All that an artwork's pixels and their place depend on. */
struct cache_key {
	const struct artwork_type *type;
	uint64_t numbers[8];
	const char *texts[2]; /* or NULL */
};

struct build_args {
	const void *bytes; /* they are copied for a job */
	size_t size;
	struct artwork *sources[2]; /* or NULL */
	uint64_t work;		    /* the pixels to read and write; with 0, it never gets a job */
	bool is_long;		    /* it sets much text, so short texts must not wait for it */
};

/* An artwork as its builder sees it. */
struct cache_entry {
	struct artwork artwork;
	struct pool pool;
	struct cache_key key;
	struct artwork *sources[2];
	struct text_context **fonts; /* while it is built, if its type uses them */

	bool is_tile;
	const struct svg_file *svg;  /* that it was read from, or NULL */
	struct rect body;	     /* what its size and its anchors refer to */
	struct rect canvas;	     /* where each of the images lies */
	const struct image **images; /* one for each frame */
	struct placed_sprite *sprites;
	void *data; /* whatever else its type makes, in its pool */

	struct artwork_cache *cache;
	uint64_t serial;       /* never that of another; for the keys of what is built from it */
	struct build_job *job; /* while that runs, and afterwards if it failed */
	size_t references;
	uint64_t hash; /* of its key */
};

/* NULL if the cache has none with that key. It is not held, and may not be ready. */
struct cache_entry *artwork_cache_find(const struct artwork_request *request,
				       const struct cache_key *key);

/* A reference to the artwork with that key, which is built if the cache has none. */
struct artwork *artwork_cache_obtain(struct artwork_request *request, const struct cache_key *key,
				     const struct build_args *args, struct error *error);

/* Has a request that may wait hold the entry, under that address. */
bool artwork_request_hold(struct artwork_request *request, const void *address,
			  struct cache_entry *entry, struct error *error);

bool entry_is_building(const struct cache_entry *entry);
/* For a builder that takes long. It fails if nobody wants the entry any more. */
bool entry_check_wanted(const struct cache_entry *entry, struct error *error);

/* A reference to an entry that is built. Else it fails as its job did, or with ERROR_NOT_NOW. */
struct artwork *entry_result(struct cache_entry *entry, struct error *error);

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

/* The image is finished, has the size of the canvas, and lasts as long as the entry. */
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

/* A source that has an `svg`, drawn anew with that longer side. */
struct artwork *artwork_of_svg(struct artwork_request *request, struct artwork *source,
			       int32_t side, struct error *error);

/* One label, in the entry's pool and with its fonts. */
struct image *label_draw(struct cache_entry *entry, const char *text, const char *family,
			 struct label_style label, int32_t max_lines, struct error *error);

/* For a key. */
static inline uint64_t bits_of(double number)
{
	union {
		double number;
		uint64_t bits;
	} both = { number };

	return both.bits;
}
