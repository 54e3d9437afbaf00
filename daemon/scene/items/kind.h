/* What a kind of item does. Each kind is one file, which ends with ITEM_KIND(). */
#pragma once

#include <jansson.h>

#include "base/region.h"
#include "gfx/canvas.h"
#include "map/site.h"
#include "scene/artwork/artwork.h"
#include "scene/projection.h"

/* Room for a kind's own struct, its content. An item may move it, as by assignment. */
union item_content {
	char bytes[216]; /* the build lets them be read and written as any type */
	uint64_t aligned;
};

enum item_trait {
	ITEM_ON_SCREEN =
		1 << 0,		/* it is fixed above the map, and its rectangles are the screen's */
	ITEM_HAS_TEXT = 1 << 1, /* or anything else to be made again for a new font or screen */
	ITEM_STANDS = 1 << 2,	/* a marker that is painted in a layer */
	ITEM_ANIMATED = 1 << 3, /* a marker with several frames */
	ITEM_RASTERIZED = 1 << 4,   /* its content starts with a pointer to its drawing */
	ITEM_HAS_FEATURES = 1 << 5, /* and that drawing is of an overlay's file */
	ITEM_HAS_LABELS = 1 << 6,   /* its content is a struct object_labels */
	ITEM_PASSIVE = 1 << 7,	    /* a control that touches go through */
	ITEM_UPDATES = 1 << 8,	    /* a control that needs its update() before each frame */
};

/* What an item's pictures depend on, besides its own style. */
struct item_context {
	struct artwork_request *artworks;
	const char *font;
	struct size screen;
	const struct map *map; /* the floor that is shown, or NULL */
	const struct items *items;
};

struct drawing;

struct item_painter {
	const struct canvas *canvas;
	struct projection projection;
	uint64_t time; /* of the animations */
	/* The renderer keeps what it rasterises. NULL for an item that is on the screen. */
	void (*draw)(const struct item_painter *painter, const struct drawing *drawing);
	void *data;
	bool leaves_labels;	   /* a marker does, if its label is painted later */
	const struct items *items; /* only for an item that is on the screen */
};

/* Rectangles and pixels are in the world of the given projection. */
struct item_kind {
	const char *name;
	/*
	 * The content has its style, and only borrows what that points to. This gets its pictures,
	 * and makes it own all that it needs. If it fails, it owns nothing.
	 */
	bool (*init)(void *content, const struct item_context *context, struct error *error);
	void (*clear)(void *content);
	unsigned (*traits)(const void *content);
	/* The box round it, in map pixels, for its id as a place. */
	struct box (*extent)(const void *content);
	/* Multiplies its map pixels, for a geographic map that takes the place of another. */
	void (*rescale)(void *content, double factor);
	/* The id of the floor that it has its extent on; or EVERY_FLOOR. */
	int (*floor)(const void *content);
	/* From now on, it shows only what it has on the floor with that id. */
	void (*show_floor)(void *content, int floor_id);
	struct rect (*bounds)(const void *content, struct projection projection);
	/* Adds what it draws of the view, which may be less than its bounds. */
	void (*damage)(const void *content, struct projection projection, struct rect view,
		       struct region *damage);
	bool (*holds)(const void *content, struct projection projection, struct offset pixel);
	void (*paint)(const void *content, const struct item_painter *painter);
	/* Adds its own members to a result, with object_put(). */
	void (*describe)(const void *content, json_t **object);
	const struct control_kind *control; /* if it is on the screen: see controls.h */
};

/*
 * Defines NAME_kind, whose content is a TYPE, from the functions PREFIX_init() and so on. The
 * compiler names a missing one.
 */
#define ITEM_KIND(name, type, prefix)                                                              \
	_Static_assert(sizeof(type) <= sizeof(union item_content), #type " is too large");         \
	const struct item_kind name##_kind = { #name,                                              \
					       prefix##_init,                                      \
					       prefix##_clear,                                     \
					       prefix##_traits,                                    \
					       prefix##_extent,                                    \
					       prefix##_rescale,                                   \
					       prefix##_floor,                                     \
					       prefix##_show_floor,                                \
					       prefix##_bounds,                                    \
					       prefix##_damage,                                    \
					       prefix##_holds,                                     \
					       prefix##_paint,                                     \
					       prefix##_describe,                                  \
					       NULL }
