/* The map at the camera's zoom. Scaling the composed map, not single tiles, leaves no seams. */
#pragma once

#include "render/paint_band.h"

/*
 * From mipmaps, a canvas is at most this large. One that runs out of time is begun again, which
 * gets further only if all the chunks under it are still kept.
 */
#define MIPMAP_BAND ((struct size){ 256, 64 })

/* Fills a canvas of world pixels. Only with mipmaps can the deadline come first: then, false. */
bool paint_zoomed_map(struct paint_context *context, const struct canvas *canvas, usec_t deadline);
