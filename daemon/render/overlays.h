/*
 * What is fixed to the screen, above the map: the controls, the attribution, the notice, the HUD, a
 * calibration's target and the mouse pointer.
 *
 * However many controls there are, a frame meets only a few patches, which do not overlap. Each
 * holds all that the controls show in its rectangle, blended when one of them last changed.
 */
#pragma once

#include "render/overlay.h"

#define PATCH_COLUMNS 4
#define PATCH_ROWS 8
#define MAX_PATCHES (PATCH_COLUMNS * PATCH_ROWS)

/* From the bottom up. The patches are just below the attribution. */
enum overlay_id {
	OVERLAY_ATTRIBUTION = MAX_PATCHES,
	OVERLAY_NOTICE,
	OVERLAY_HUD,
	OVERLAY_BACKDROP,
	OVERLAY_INSTRUCTION,
	OVERLAY_TARGET,
	OVERLAY_POINTER,
	OVERLAY_COUNT,
};

/* Starts as { .found }, which shows nothing. */
struct overlays {
	const struct item **found; /* scratch memory, with room for all items */
	struct overlay all[OVERLAY_COUNT];
	int patch_count;
	uint64_t attribution_version;
	char hud[32];
	struct error notice;
	struct calibration_prompt prompt;
};

/* None below it is shown. */
static inline int overlays_lowest(const struct overlays *overlays)
{
	return MAX_PATCHES - overlays->patch_count;
}

/* Takes the items' screen damage. `reused` is a share from 0 to 1. */
void overlays_update(struct overlays *overlays, const struct scene *scene, usec_t frame_time,
		     double reused);

/* Drops the pictures. The next update draws them again, after scene_set_display(). */
void overlays_clear(struct overlays *overlays);
