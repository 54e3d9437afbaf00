/* A dumb buffer: memory that the card can scan out, mapped for us to draw in. */
#pragma once

#include "gfx/surface.h"
#include "output/drm/card.h"

/* All zeroes is none. */
struct dumb_buffer {
	uint32_t handle, framebuffer;
	size_t length;
	struct surface surface;
};

/* Fails with ERROR_LIMIT if the card lacks the memory. */
bool dumb_buffer_alloc(struct dumb_buffer *buffer, const struct card *card,
		       const struct pixel_format *format, struct size size, struct error *error);
void dumb_buffer_free(struct dumb_buffer *buffer, const struct card *card);
