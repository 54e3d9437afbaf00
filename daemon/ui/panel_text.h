/* A panel's text, wrapped and drawn. */
#pragma once

#include "ui/panel.h"

struct paragraph {
	struct size size;  /* as wide as its ink, and as high as its lines */
	struct image *ink; /* in the pool */
	int32_t ink_top;
};

/* It wraps at the room's width, and is cut to its height. */
bool paragraph_draw(struct paragraph *paragraph, struct pool *pool, struct studio *studio,
		    const struct panel_style *style, const char *family, struct size room,
		    struct error *error);
