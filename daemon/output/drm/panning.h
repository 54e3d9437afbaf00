/* Which drivers can move their window over a larger buffer, and how much larger it may be. */
#pragma once

#include "output/drm/scanout.h"

/* A commit that passes proves nothing: some drivers accept an offset, and then ignore it. */
bool panning_is_trusted(const struct card *card);

bool panning_is_wanted(const struct card *card, enum present present);

/* The size of buffer to try for. It fails if the card cannot pan at all. */
bool panning_plan(const struct card *card, struct size screen, struct size *buffer,
		  struct error *error);

/* Gives the scanout buffers with a margin, on one axis only if there is no room for more. */
bool panning_make_buffers(struct scanout *scanout, struct error *error);
