/*
 * Many rectangles, rid of their overlaps in linear time. A grid is laid over them, and each of its
 * tiles keeps the box round what falls on it. That is far tighter than whole tiles would be.
 */
#pragma once

#include "base/geometry.h"

/* Enough for tiles of 32x32 on 1920x1080. A wider scatter gets larger tiles. */
#define MERGE_TILES 2304

/*
 * Replaces the rectangles, none of them empty, by ones that cover them, stay within their hull and
 * do not overlap. Returns their number. `rects` has room for MERGE_TILES.
 */
int merge_rects(struct rect *rects, int count);
