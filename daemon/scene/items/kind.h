/* What a kind of item does. Each kind is one file, which ends with ITEM_KIND(). */
#pragma once

#include <jansson.h>

#include "base/region.h"
#include "gfx/canvas.h"
#include "scene/artwork/artwork.h"

/* Room for a kind's own struct, its content. An item may move it, as by assignment. */
union item_content {
	char bytes[176]; /* being characters, they may be read and written as any type */
	uint64_t aligned;
};

enum item_trait {
	ITEM_ON_SCREEN =
		1 << 0,		/* it is fixed above the map, and its rectangles are the screen's */
	ITEM_HAS_TEXT = 1 << 1, /* or anything else to be made again for a new font or screen */
	ITEM_STANDS = 1 << 2,	/* a marker that is painted in a layer */
	ITEM_ANIMATED = 1 << 3, /* a marker with several frames */
	ITEM_RASTERIZED =
		1 << 4, /* it draws a polyline, which is slow unless the renderer has kept it */
};

/* What an item's pictures depend on, besides its own style. */
struct item_context {
	struct artwork_request *artworks;
	const char *font;
	struct size screen;
};

struct polyline;

struct item_painter {
	const struct canvas *canvas;
	int32_t zoom;
	uint64_t time; /* of the animations */
	/* The renderer keeps what it rasterises. NULL for an item that is on the screen. */
	void (*draw_polyline)(const struct item_painter *painter, const struct polyline *polyline);
	void *data;
};

/* Rectangles and pixels are in the world of the given zoom. */
struct item_kind {
	const char *name;
	/*
	 * The content has its style, and only borrows what that points to. This gets its pictures,
	 * and makes it own all that it needs. If it fails, it owns nothing.
	 */
	bool (*init)(void *content, const struct item_context *context, struct error *error);
	void (*clear)(void *content);
	unsigned (*traits)(const void *content);
	/* The corners of the box round it, in map pixels, for its id as a place. */
	void (*extent)(const void *content, struct vertex *low, struct vertex *high);
	struct rect (*bounds)(const void *content, int32_t zoom);
	/* Adds what it draws of the view, which may be less than its bounds. */
	void (*damage)(const void *content, int32_t zoom, struct rect view, struct region *damage);
	bool (*holds)(const void *content, int32_t zoom, struct offset pixel);
	void (*paint)(const void *content, const struct item_painter *painter);
	/* Adds its own members to a result, with object_put(). */
	void (*describe)(const void *content, json_t **object);
};

/*
 * Defines NAME_kind, whose content is a TYPE, from the functions PREFIX_init() and so on. The
 * compiler names a missing one.
 */
#define ITEM_KIND(name, type, prefix)                                                              \
	_Static_assert(sizeof(type) <= sizeof(union item_content), #type " is too large");         \
	const struct item_kind name##_kind = { #name,		prefix##_init,                     \
					       prefix##_clear,	prefix##_traits,                   \
					       prefix##_extent, prefix##_bounds,                   \
					       prefix##_damage, prefix##_holds,                    \
					       prefix##_paint,	prefix##_describe }
