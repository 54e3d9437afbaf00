/*
 * Removes the overlaps from many rectangles in linear time. Each tile of a merge grid keeps the
 * bounding box of what falls on it. That covers far fewer pixels than whole tiles would.
 */
#pragma once

#include "base/geometry.h"

/* Enough for tiles of 32x32 on 1920x1080. A larger area gets larger tiles. */
#define MERGE_TILES 2304

/*
 * Replaces the rectangles, none of them empty, by ones that cover them, stay within their hull and
 * do not overlap. Returns their number. `rects` has room for MERGE_TILES.
 */
int merge_rects(struct rect *rects, int count);
