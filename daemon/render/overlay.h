/* One picture that is fixed to the screen. */
#pragma once

#include "gfx/canvas.h"
#include "scene/scene.h"
#include "text/bitmap_font.h"

struct overlay {
	struct canvas picture;		     /* in screen pixels; empty if it is not shown */
	struct canvas on_display;	     /* the same, turned as the display is, in its pixels */
	struct rect solid, solid_on_display; /* a part that is opaque; it may be empty */
	uint64_t version;		     /* changes whenever the picture does */
};

static inline bool overlay_is_shown(const struct overlay *overlay)
{
	return overlay->picture.pixels != NULL;
}

void overlay_hide(struct overlay *overlay);

/* Shows it there, clear but for a part that the caller is going to paint opaquely. */
bool overlay_start_solid(struct overlay *overlay, struct rect rect, struct rect solid);

/* Shows it there, filled with a colour. Without memory it is left out, and the map goes on. */
bool overlay_start(struct overlay *overlay, struct rect rect, uint32_t color);

/* Has it cover the screen with one colour. That takes one row of memory, which all rows share. */
void overlay_cover(struct overlay *overlay, const struct scene *scene, uint32_t color);

/* Makes `on_display`, if the overlay is shown and its picture has changed. */
void overlay_finish(struct overlay *overlay, const struct scene *scene);

/* How many times the daemon's own words are enlarged on such a screen. */
int32_t overlay_scale(struct size screen);

struct bitmap_font_pen overlay_pen(const struct overlay *overlay, int32_t scale, uint32_t color);
