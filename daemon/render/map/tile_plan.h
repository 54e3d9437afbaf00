/*
 * Which of a pyramid's tiles a camera wants, and which first. This only decides: it reads nothing.
 */
#pragma once

#include "map/pyramid/pyramid.h"
#include "scene/camera.h"

enum tile_need {
	NEED_STAND_IN, /* coarse, and shown until finer ones come */
	NEED_SHOWN,    /* if one is absent, its parent is needed */
	NEED_AHEAD,    /* as far as there is room */
};

#define TILE_PLAN_PARTS 6

/* Starts as all zeroes. */
struct tile_plan {
	/* The most urgent first. In each, the tiles nearest to the middle come first. */
	struct tile_range {
		enum tile_need need;
		int level;
		struct rect tiles;
	} parts[TILE_PLAN_PARTS];
	struct camera_pose pose;
	struct screen_delta heading; /* of the last frame that moved at this zoom */
};

/* The tiles that are painted for that pose. */
struct tile_range tiles_in_view(const struct pyramid *pyramid, const struct camera *camera,
				struct camera_pose pose);

/* Once a frame. Returns whether other tiles are wanted than before. */
bool tile_plan_update(struct tile_plan *plan, const struct pyramid *pyramid,
		      const struct camera *camera);
