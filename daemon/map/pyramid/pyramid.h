/*
 * A tile pyramid: a picture in square tiles, again at each halving of its size. Its tiles stay in
 * their file until a job reads one. Nothing here changes once it is open, so any thread may read
 * it.
 *
 * A plan, which is an SVG, is a pyramid with a level for every zoom. Its tiles are drawn, not read.
 */
#pragma once

#include "base/box.h"
#include "gfx/run_image.h"

#define PYRAMID_MAX_LEVEL 30
#define PYRAMID_MAX_TILE 4096

/* Rows count from the top. Levels go on below 0, where tile (0, 0) holds a smaller world. */
struct tile_key {
	int level;
	int32_t x, y;
};

enum tile_status {
	TILE_READ,
	TILE_ABSENT,
	TILE_FAILED,
};

/* The first member of a format's own struct. */
struct tile_source {
	/*
	 * Gets a tile's bytes, from the pool. Its row is as the file counts. Threads call it at
	 * once.
	 */
	enum tile_status (*read)(struct tile_source *source, struct tile_key key, struct pool *pool,
				 struct image_file *file, struct error *error);
	/* A plan has this instead. It fills the image with that zoom's pixels from the corner on.
	 */
	bool (*draw)(struct tile_source *source, double zoom, struct offset corner,
		     struct image *image, const atomic_bool *cancelled, struct error *error);
	void (*close)(struct tile_source *source); /* or NULL */
};

struct pyramid {
	atomic_uint holders;
	struct pool pool;
	struct tile_source *source;

	const char *path, *format;
	const char *attribution; /* plain text, or NULL */
	bool is_geographic, rows_from_south;
	int min_level, max_level;
	int32_t tile_side;
	int32_t overlap; /* the pixels of its neighbours that a tile's file has too */
	struct vertex
		size; /* of the world or the image, in map pixels: those of the deepest level */
	/*
	 * Round each level's tiles; empty if it has none. A wide level may reach a little further.
	 */
	struct rect tiles[PYRAMID_MAX_LEVEL + 1];

	/* All of a plan, to stand in for tiles that have not come. NULL for any other. */
	const struct run_image *overview;
	double overview_zoom;
};

/* The level of a plan is its zoom. A float holds each of the camera's steps exactly. */
union plan_level {
	float zoom;
	int level;
};

static inline double plan_zoom(int level)
{
	return (union plan_level){ .level = level }.zoom;
}

struct pyramid *pyramid_create(struct budget *budget, struct error *error);
struct pyramid *pyramid_hold(struct pyramid *pyramid);
void pyramid_release(struct pyramid *pyramid); /* takes NULL */

/* How many map pixels one pixel of that level is wide. */
static inline double pyramid_pixel(const struct pyramid *pyramid, int level)
{
	return pyramid->overview ? 1 / plan_zoom(level) : ldexp(1, pyramid->max_level - level);
}

/* How far from the origin a place on it can be, in map pixels. */
static inline double pyramid_reach(const struct pyramid *pyramid)
{
	return 2e9 * pyramid->tile_side;
}

/* The level that has tiles and is nearest in size to that zoom; or any that is before the first. */
int pyramid_level_for(const struct pyramid *pyramid, double zoom);

/* The nearest tile above it, on a level that has any. False if there is none. */
bool pyramid_parent(const struct pyramid *pyramid, struct tile_key *key);

/* Between a level's tiles and map pixels. The first gives only those that are in the world. */
struct rect pyramid_tiles_in(const struct pyramid *pyramid, int level, struct box box);
struct box pyramid_box_of(const struct pyramid *pyramid, int level, struct rect tiles);

/* Starts as { .pool.budget, .cancelled }. */
struct tile_reading {
	struct pool pool;
	const atomic_bool *cancelled;
	union {
		struct image *image;	/* no larger than a tile, from its top left */
		struct run_image *runs; /* the same, of a plan */
	};
	unsigned read_count; /* of the files that were decoded */
	bool has_failed;     /* that tile, or one of those that it is made from */
	struct error error;
};

/* The most memory that a reading needs. */
size_t pyramid_reading_size(const struct pyramid *pyramid);

/* Slow. A tile from before the first level is reduced from that one's, within bounded work. */
enum tile_status pyramid_read(const struct pyramid *pyramid, struct tile_key key,
			      struct tile_reading *reading);

/* Slow. Draws those pixels of a plan at that zoom. */
struct run_image *plan_draw(const struct pyramid *plan, double zoom, struct rect part,
			    struct pool *pool, const atomic_bool *cancelled, struct error *error);

/* The two halves of pyramid_read(). */
enum tile_status pyramid_decode(const struct pyramid *pyramid, struct tile_key key,
				struct tile_reading *reading);
enum tile_status pyramid_reduce(const struct pyramid *pyramid, struct tile_key key,
				struct tile_reading *reading);
