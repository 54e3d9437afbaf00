/* A panel's text, wrapped and drawn. */
#pragma once

#include "ui/panel.h"

struct panel_text {
	struct size size;    /* as wide as its ink, and as high as its lines */
	struct image *image; /* in the pool */
	int32_t image_top;
};

/* It wraps at the room's width, and is cut to its height. */
bool panel_text_draw(struct panel_text *panel_text, struct pool *pool,
		     struct artwork_cache *artwork_cache, const struct panel_style *style,
		     const char *family, struct size room, struct error *error);
