/* A scene to scroll over: a map file for the daemon, and the same as tiles for the baselines. */
#pragma once

#include <limits.h>

#include "picture.h"

/* Draws a tile with its top left at this pixel of the view. Part of it may be outside. */
typedef void stage_painter(void *data, int tile, int x, int y);

struct stage {
	const char *name;
	char path[PATH_MAX];
	struct offset center; /* in map pixels */
	bool has_gaps;	      /* between its tiles, where black shows */
	struct picture *tiles;
	int tile_count;
	/* Paints, back to front, exactly the tiles that overlap this rectangle of map pixels. */
	void (*paint)(const struct stage *stage, struct rect view, stage_painter *paint,
		      void *data);
	void (*destroy)(struct stage *stage);
};

static inline void stage_destroy(struct stage *stage)
{
	if (stage)
		stage->destroy(stage);
}
