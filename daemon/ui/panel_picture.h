/* Drawing a panel: its wrapped text, and then the plate with all that is on it. */
#pragma once

#include "ui/panel.h"

/* Where they go on the screen. Each artwork is centred across the plate, or is NULL. */
struct panel_parts {
	struct rect rect;
	int32_t radius;
	struct artwork *image, *text;
	int32_t image_top, text_top;
};

/*
 * It wraps at the room's width, and is cut to its height. `size` gets the width of its letters and
 * the height of its lines.
 */
struct artwork *panel_text(const struct panel_style *style, const struct item_context *context,
			   struct size room, struct size *size, struct error *error);

/* It is placed from the screen's top left, and has a copy of the style's text. */
struct artwork *panel_picture(const struct panel_style *style, const struct item_context *context,
			      const struct panel_parts *parts, struct error *error);
