/* Pictures, as premultiplied 0xAARRGGBB. */
#pragma once

#include "base/geometry.h"
#include "base/memory_pool.h"

#define IMAGE_MAX_SIDE 32767

/* There is room for this many more pixels after the last, for a vector that runs past it. */
#define IMAGE_SLACK 8

struct image {
	struct size size;
	uint32_t pixels[]; /* row after row, with no gap */
};

/* The content of an image's file. */
struct image_file {
	uint8_t *bytes;
	size_t size;
	int orientation; /* set by decoding: 1 to 8, as Exif counts, or 0 if the file has none */
};

static inline size_t image_pixel_count(const struct image *image)
{
	return (size_t)image->size.width * (size_t)image->size.height;
}

/* A transparent image, unless it is too large. */
struct image *image_create_within(struct pool *pool, struct size size, int32_t max_side,
				  struct error *error);

static inline struct image *image_create(struct pool *pool, struct size size, struct error *error)
{
	return image_create_within(pool, size, IMAGE_MAX_SIDE, error);
}

/* The name of the file's format, even of one that we cannot decode. NULL if it is no image. */
const char *image_format_of(const char *path);

/*
 * Fails unless the file has every pixel. The image's size is checked before its pixels are
 * allocated, and the decoder's own memory counts against the pool's budget. It overwrites the
 * bytes.
 */
struct image *image_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			   struct error *error);

/* The same for the file at a path, which may be an SVG too. Neither of these turns the image. */
struct image *image_load(struct pool *pool, const char *path, int32_t max_side,
			 struct error *error);
struct image *image_load_oriented(struct pool *pool, const char *path, int32_t max_side,
				  int *orientation, struct error *error);

/* Makes the opaque pixels of exactly this colour transparent. */
void image_clear_color(struct image *image, uint32_t rgb);

/* Multiplies each channel by factor / 255. It rounds as Qt does, to match Tiled. */
static inline uint32_t pixel_scale(uint32_t pixel, uint32_t factor)
{
	uint32_t even = (pixel & 0xff00ff) * factor, odd = (pixel >> 8 & 0xff00ff) * factor;

	even = (even + (even >> 8 & 0xff00ff) + 0x800080) >> 8 & 0xff00ff;
	odd = (odd + (odd >> 8 & 0xff00ff) + 0x800080) & 0xff00ff00;
	return even | odd;
}

static inline uint32_t pixel_premultiply(uint32_t argb)
{
	return pixel_scale(argb | 0xff000000, argb >> 24);
}

static inline uint32_t pixel_over(uint32_t above, uint32_t below)
{
	return above + pixel_scale(below, 255 - (above >> 24));
}

static inline uint16_t pixel_to_rgb565(uint32_t pixel)
{
	return (uint16_t)((pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x001f));
}
