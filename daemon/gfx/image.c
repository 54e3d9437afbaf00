#include "gfx/image.h"

#include <endian.h>
#include <errno.h>
#include <spng.h>
#include <string.h>

#include "base/file.h"
#include "gfx/jpeg.h"

static size_t pixel_count(const struct image *image)
{
	return (size_t)image->size.width * (size_t)image->size.height;
}

struct image *image_create_within(struct pool *pool, struct size size, int32_t max_side,
				  struct error *error)
{
	if (size.width > max_side || size.height > max_side)
		return fail_null(error, ERROR_LIMIT, "the image is %dx%d; a side can be at most %d",
				 size.width, size.height, max_side);

	size_t words =
		sizeof(struct image) / 4 + IMAGE_SLACK + (size_t)size.width * (size_t)size.height;
	struct image *image = pool_alloc(pool, words, 4, error);

	if (image)
		image->size = size;
	else
		error_locate(error, "%dx%d pixels", size.width, size.height);
	return image;
}

static void premultiply_rgba(struct image *image)
{
	for (size_t i = 0; i < pixel_count(image); i++) {
		uint32_t rgba = be32toh(image->pixels[i]);

		image->pixels[i] = pixel_premultiply(rgba << 24 | rgba >> 8);
	}
}

static struct image *decode_png(struct pool *pool, const uint8_t *bytes, size_t size,
				int32_t max_side, struct error *error)
{
	spng_ctx *png = spng_ctx_new(0);
	struct image *image = NULL;
	struct spng_ihdr header;

	if (!png)
		return no_memory(error);
	/* Text and colour profiles are not used, and may be decompression bombs. */
	spng_set_chunk_limits(png, (size_t)64 << 20, (size_t)64 << 20);
	spng_set_png_buffer(png, bytes, size);
	errno = 0;

	int status = spng_get_ihdr(png, &header);

	if (status == 0)
		image = image_create_within(
			pool, (struct size){ (int32_t)header.width, (int32_t)header.height },
			max_side, error);
	if (image)
		status = spng_decode_image(png, image->pixels, pixel_count(image) * 4,
					   SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
	spng_ctx_free(png);
	/* spng reports a bad file when in fact zlib ran out of memory. */
	if (status != 0 && errno == ENOMEM)
		return no_memory(error);
	if (status != 0)
		return fail_null(error, ERROR_INVALID, "broken PNG: %s", spng_strerror(status));
	if (image)
		premultiply_rgba(image);
	return image;
}

/* Common formats. Those that we cannot decode are listed so that the error can name them. */
static const struct format {
	const char *name, *magic;
	struct image *(*decode)(struct pool *pool, const uint8_t *bytes, size_t size,
				int32_t max_side, struct error *error);
} formats[] = {
	{ "PNG", "\x89PNG", decode_png },
	{ "JPEG", "\xff\xd8\xff", jpeg_decode },
	{ "GIF", "GIF8", NULL },
	{ "BMP", "BM", NULL },
	{ "WebP", "RIFF", NULL },
	{ "TIFF", "II*", NULL },
	{ "TIFF", "MM", NULL },
	{ "PSD", "8BPS", NULL },
	{ "PDF", "%PDF", NULL },
	{ "XPM", "/* XPM", NULL },
	{ "PPM", "P6", NULL },
	{ "DDS", "DDS ", NULL },
	{ "QOI", "qoif", NULL },
};

static const struct format *find_format(const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < LENGTH(formats); i++) {
		size_t length = strlen(formats[i].magic);

		if (size >= length && memcmp(bytes, formats[i].magic, length) == 0)
			return &formats[i];
	}
	return NULL;
}

bool image_is_in_file(const char *path)
{
	uint8_t start[8];
	ssize_t size = file_peek(path, start, sizeof(start), NULL);

	return size > 0 && find_format(start, (size_t)size);
}

struct image *image_decode(struct pool *pool, const uint8_t *bytes, size_t size, int32_t max_side,
			   struct error *error)
{
	const struct format *format = find_format(bytes, size);

	if (format && format->decode)
		return format->decode(pool, bytes, size, max_side, error);
	if (!format && !memmem(bytes, MIN(size, 1024), "<svg", 4))
		return fail_null(error, ERROR_INVALID, "not a PNG or JPEG image");
	return fail_null(error, ERROR_INVALID,
			 "%s images are not supported; save it as PNG or JPEG",
			 format ? format->name : "SVG");
}

struct image *image_load(struct pool *pool, const char *path, int32_t max_side, struct error *error)
{
	size_t size;
	uint8_t *bytes = file_load(pool, path, &size, error);
	struct image *image = bytes ? image_decode(pool, bytes, size, max_side, error) : NULL;

	if (bytes && !image)
		error_locate(error, "%s", path);
	pool_free(pool, bytes);
	return image;
}

void image_clear_color(struct image *image, uint32_t rgb)
{
	for (size_t i = 0; i < pixel_count(image); i++) {
		if (image->pixels[i] == (rgb | 0xff000000))
			image->pixels[i] = 0;
	}
}
