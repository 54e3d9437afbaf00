/* The item that labels each object of a layer or an overlay. */
#pragma once

#include "protocol/wire.h"
#include "scene/labels/declutter.h"
#include "scene/labels/label_sheet.h"

extern const struct item_kind labels_kind;

struct object_labels_style {
	/* An overlay's id, or a layer's name. Of several layers with that name, the id chooses. */
	const char *layer;
	int32_t layer_id;
	bool is_overlay;
	const char *property; /* NULL for the name */
	struct label_style label;
	double priority, min_zoom;
};

struct object_labels {
	struct object_labels_style style;
	struct artwork *sheet;
	uint64_t map_serial; /* that it was made for */
	bool has_given_up;   /* see below */
	double scale;	     /* the map pixels in a unit of the sheet */
	uint8_t alpha;	     /* they fade, and are hidden, with their layer */
	const struct declutter *declutter;
	struct pool *pool;
	bool *are_shown; /* one for each of the sheet's labels; the style's texts follow them */
	size_t shown_count;
};

static inline size_t object_labels_count(const struct object_labels *labels)
{
	return label_sheet_of(labels->sheet)->count;
}

/* The layer of that map that they are for, or NULL. */
const struct layer *object_labels_layer(const struct object_labels_style *style,
					const struct map *map);

/* In world pixels, whether there is room or not. It is empty if the zoom or the layer hides it. */
struct rect object_label_box(const struct object_labels *labels, size_t index,
			     struct projection projection);

/*
 * After init() has failed with that error. Unless the old labels will do until a job has made the
 * new, it has the next init() make none, and returns true.
 */
bool object_labels_give_up(struct object_labels *labels, const struct item_context *context,
			   const struct error *error);

/* These two are for markers too. */
static inline json_t *describe_halo(struct label_style style)
{
	return style.halo ? wire_color(style.halo) : json_null();
}

static inline json_t *describe_zoom_limit(double zoom)
{
	return zoom > 0 ? wire_number(zoom) : json_null();
}
