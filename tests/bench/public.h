/* Another project's map as a stage. The daemon's code reads it and finds the visible tiles. */
#pragma once

#include "stage.h"

/* Paths are in the folder of public maps. */
struct public_plan {
	const char *name;
	const char *path;
	/*
	 * For an orthogonal map that is too small to scroll over: its one tileset, to repeat it
	 * with.
	 */
	const char *tileset;
	bool has_gaps;
};

struct stage *public_create(const struct public_plan *plan, const char *folder,
			    const char *directory, struct error *error);
