/* A caption, a logo or a button, fixed to the screen. */
#pragma once

#include "scene/items/kind.h"

extern const struct item_kind panel_kind;

struct panel_style {
	const char *text;      /* or NULL */
	struct artwork *image; /* a source, or NULL */
	enum anchor anchor;
	/* From the anchor's sides; or to the right of the middle, and below it. */
	struct offset margin;
	bool has_x, has_y; /* else that margin is the usual one for the anchor */
	int32_t width;	   /* 0 for as wide as it needs, up to what the screen has room for */
	double size;
	uint32_t color, background; /* 0xAARRGGBB, not premultiplied */
};

struct panel {
	struct panel_style style;
	struct rect rect;	 /* on the screen that it was made for */
	struct artwork *picture; /* of the part that is within that screen, which can be empty */
	struct artwork *reduced; /* the image as it fits, held so that a new text finds it ready */
};
