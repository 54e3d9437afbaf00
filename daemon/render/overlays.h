/* What is fixed to the screen, above the map: the notice, the HUD and the mouse pointer. */
#pragma once

#include "render/canvas.h"
#include "scene/scene.h"

/* From the bottom up. */
enum overlay_id {
	OVERLAY_NOTICE,
	OVERLAY_HUD,
	OVERLAY_POINTER,
	OVERLAY_COUNT,
};

struct overlay {
	struct canvas picture;	/* in screen pixels; empty if it is not shown */
	struct canvas on_panel; /* the same, turned as the panel is, in its pixels */
	uint64_t version;	/* changes whenever the picture does */
};

/* All zeroes shows nothing. */
struct overlays {
	struct overlay all[OVERLAY_COUNT];
	char hud[32];
	struct error notice;
};

/* `reused` is a share from 0 to 1. */
void overlays_update(struct overlays *overlays, const struct scene *scene, usec_t frame_time,
		     double reused);

/* Drops the pictures, so that the next update draws them again. */
void overlays_clear(struct overlays *overlays);
