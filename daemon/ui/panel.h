/* A caption, a logo or a button, fixed to the screen. It never changes: another takes its place. */
#pragma once

#include "scene/artwork/artwork.h"

struct panel_style {
	const char *text;      /* or NULL */
	struct artwork *image; /* a source, or NULL */
	enum anchor anchor;
	struct offset
		margin; /* from the anchor's sides; or to the right of the middle, and below it */
	bool has_x,
		has_y; /* else that margin is panel_usual_margin()'s, whatever the anchor becomes */
	int32_t width; /* 0 for as wide as it needs, up to what the screen has room for */
	double size;
	uint32_t color, background; /* 0xAARRGGBB, not premultiplied */
	bool is_plain;		    /* in the daemon's own ASCII font, which starts no other */
};

struct panel {
	struct panel_style style;
	struct rect rect;	     /* on the screen that it was made for */
	struct rect shown;	     /* the part that is within that screen; it can be empty */
	const struct image *picture; /* of that part */

	struct artwork *reduced; /* the image as it fits, held so that a new text finds it ready */
	struct pool pool;
};

/* A little way from a side, and right on the middle. */
struct offset panel_usual_margin(enum anchor anchor);

/* Copies the text, and holds the image. */
struct panel *panel_create(struct budget *budget, struct artwork_cache *artwork_cache,
			   const struct panel_style *style, const char *family, struct size screen,
			   struct error *error);
void panel_destroy(struct panel *panel);
