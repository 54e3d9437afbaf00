/* The labels of all the objects of a layer or an overlay, as one artwork that one job draws. */
#pragma once

#include "scene/items/drawing.h"
#include "scene/items/kind.h"

#define MAX_OBJECT_LABELS 16384

struct label_sheet {
	size_t count;
	struct sheet_label {
		struct vertex at; /* in map pixels, or in the units of an overlay's points */
		struct rect
			box; /* in screen pixels from there; the sprite is placed from there too */
		struct placed_sprite sprite;
	} * labels;		 /* in the order of the objects' ids */
	struct hash_table texts; /* each of them once */
	struct box box;		 /* round their places */
	struct rect reach;	 /* round their boxes */
};

/* At most one of `layer` and `overlay` is set. With neither, the sheet has no labels. */
struct label_source {
	const struct map *map;
	const struct layer *layer;
	const struct drawing *overlay;
	const char *property;	  /* NULL for the objects' names */
	struct artwork *previous; /* a sheet that may have many of the same texts, or NULL */
};

struct artwork *artwork_of_label_sheet(struct artwork_request *request,
				       const struct label_source *source, const char *family,
				       struct label_style style, struct error *error);
const struct label_sheet *label_sheet_of(const struct artwork *artwork);
