/* The decoders behind image_decode(). One that fails leaves nothing in the pool. */
#pragma once

#include "gfx/image.h"

struct image *png_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			 struct error *error);
struct image *jpeg_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			  struct error *error);
struct image *webp_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			  struct error *error);
