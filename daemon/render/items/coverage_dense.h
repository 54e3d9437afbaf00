/* Masks that very many segments cross. Each is taken alone, so their crossings cost nothing. */
#pragma once

#include "render/items/coverage.h"

/* By each pixel's distance from the nearest segment. */
void coverage_dense_stroke(struct coverage_mask *mask, const struct polyline *polyline,
			   int32_t zoom);

/* By 16 samples in each pixel. */
void coverage_dense_fill(struct coverage_mask *mask, const struct polyline *polyline, int32_t zoom);
