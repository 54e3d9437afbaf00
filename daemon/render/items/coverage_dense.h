/* Stencils that very many segments cross. Each is taken alone, so their crossings cost nothing. */
#pragma once

#include "render/items/coverage.h"

/* By each pixel's distance from the nearest segment. */
void tangle_stroke(struct stencil *stencil, const struct outline *outline, int32_t zoom);

/* By 16 samples in each pixel. */
void tangle_fill(struct stencil *stencil, const struct outline *outline, int32_t zoom);
