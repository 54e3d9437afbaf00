/* A caption, a logo or a button, fixed to the screen. It never changes: another takes its place. */
#pragma once

#include "scene/artwork.h"

struct panel_style {
	const char *text;
	struct artwork *image; /* a source, or NULL */
	enum anchor anchor;
	struct offset margin;
	int32_t width; /* 0 for as wide as it needs, up to what the screen has room for */
	double size;
	uint32_t color, background; /* 0xAARRGGBB, not premultiplied */
	bool is_plain;		    /* in the daemon's own ASCII font, which starts no other */
};

struct panel {
	struct panel_style style;
	const struct image *picture;
	struct rect rect; /* on the screen that it was made for */
};

/* Copies the text, and holds the image. */
struct panel *panel_create(struct budget *budget, struct studio *studio,
			   const struct panel_style *style, const char *family, struct size screen,
			   struct error *error);
void panel_destroy(struct panel *panel);
