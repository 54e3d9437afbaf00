/* What a kind of layer does. Each kind is one file in this folder, which ends with LAYER_KIND(). */
#pragma once

#include "gfx/band.h"
#include "map/map.h"

/* A placed tile where a layer has it. */
struct tile_visit {
	const struct placed_tile *placed;
	struct offset foot; /* in map pixels */
	struct cell cell;   /* on a tile layer */
	int32_t depth;	    /* a tile's is its foot's y, an object's its order */
};

typedef void tile_visitor(void *data, const struct tile_visit *found);

/* A picture that is not the map's own, but is painted among a layer's tiles: a marker. */
struct standing_sprite {
	const struct placed_sprite *picture;
	struct offset foot;
	struct rect box; /* round all of its frames */
	int32_t depth;	 /* it is painted after the tiles of this depth or less */
	const struct layer *layer;
	const void *owner;
};

struct layer_paint {
	const struct map *map;
	const struct layer *layer;
	const struct canvas *canvas; /* of at most BAND_PIXELS, each 2^level map pixels a side */
	int level;		     /* above 0, a quick approximation will do */
	uint64_t time;		     /* of the animations */
	const struct standing_sprite *standing, *standing_end; /* at level 0; by depth */
	struct band_store *scratch;
};

enum paint_status {
	PAINT_DONE,
	/* It painted what it has, and scene_retry_pending() follows when it has more. */
	PAINT_PENDING,
};

enum layer_content {
	CONTENT_NONE,
	CONTENT_PATTERN, /* it repeats, and is quick to paint at any level */
	CONTENT_DETAIL,
};

/* Rectangles are in map pixels. None of these writes to the map, so any thread may call them. */
struct layer_kind {
	const char *name;
	/* Visits, back to front, each placed tile that reaches into the rectangle. */
	void (*visit)(const struct map *map, const struct layer *layer, struct rect rect,
		      tile_visitor *visit, void *data);
	enum paint_status (*paint)(const struct layer_paint *paint);
	/* Round all that it draws, but for repeats. */
	struct rect (*bounds)(const struct layer *layer);
	/* It is quick for a rectangle of any size, and may say more than there is. */
	enum layer_content (*content)(const struct map *map, const struct layer *layer,
				      struct rect rect);
	/* The depth of a sprite that stands in the layer, at this point. */
	int32_t (*depth)(const struct map *map, const struct standing_sprite *sprite,
			 struct vertex at);
};

/* Defines NAME_layer from NAME_visit() and so on. The compiler names a missing function. */
#define LAYER_KIND(kind)                                                                           \
	const struct layer_kind kind##_layer = { #kind,		kind##_visit,	kind##_paint,      \
						 kind##_bounds, kind##_content, kind##_depth }

static inline void visit_if_within(struct rect rect, const struct tile_visit *found,
				   tile_visitor *visit, void *data)
{
	if (rect_overlaps(rect_moved(found->placed->reach, found->foot.x, found->foot.y), rect))
		visit(data, found);
}
