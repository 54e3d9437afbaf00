/* JPEG files. */
#pragma once

#include "gfx/image.h"

struct image *jpeg_decode(struct pool *pool, const uint8_t *bytes, size_t size, int32_t max_side,
			  struct error *error);

/* The orientation that a camera noted in the file: 1 to 8, as Exif counts; 1 if there is none. */
int jpeg_orientation(const uint8_t *bytes, size_t size);
