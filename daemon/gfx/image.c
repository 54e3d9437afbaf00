#include "gfx/image.h"

#include <string.h>

#include "base/file.h"
#include "gfx/decoders.h"
#include "gfx/svg/svg.h"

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

/* Common formats. Those that we cannot decode are listed so that the error can name them. */
static const struct format {
	const char *name, *magic;
	struct image *(*decode)(struct pool *pool, struct image_file *file, int32_t max_side,
				struct error *error);
} formats[] = {
	{ "PNG", "\x89PNG", png_decode },
	{ "JPEG", "\xff\xd8\xff", jpeg_decode },
	{ "WebP", "RIFF", webp_decode },
	{ "GIF", "GIF8", NULL },
	{ "BMP", "BM", NULL },

	{ "TIFF", "II*", NULL },
	{ "TIFF", "II+", NULL },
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

const char *image_format_of(const char *path)
{
	uint8_t start[8];
	ssize_t size = file_peek(path, start, sizeof(start), NULL);
	const struct format *format = size > 0 ? find_format(start, (size_t)size) : NULL;

	return format ? format->name : NULL;
}

struct image *image_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			   struct error *error)
{
	const struct format *format = find_format(file->bytes, file->size);

	if (format && format->decode)
		return format->decode(pool, file, max_side, error);
	if (!format && !memmem(file->bytes, MIN(file->size, 1024), "<svg", 4))
		return fail_null(error, ERROR_INVALID, "not a PNG, JPEG or WebP image");
	return fail_null(error, ERROR_INVALID,
			 "%s images are not supported; save it as PNG or JPEG",
			 format ? format->name : "embedded SVG");
}

static struct image *load_svg(struct pool *pool, const char *path, int32_t max_side,
			      struct error *error)
{
	struct pool scratch = { .budget = pool->budget };
	struct svg_file file;
	struct image *image = svg_file_load(&file, &scratch, path, error)
				      ? svg_draw_image(file, pool, 0, max_side, error)
				      : NULL;

	pool_clear(&scratch);
	return image;
}

struct image *image_load_oriented(struct pool *pool, const char *path, int32_t max_side,
				  int *orientation, struct error *error)
{
	struct image_file file = { 0 };

	*orientation = 0;
	if (svg_is_file(path))
		return load_svg(pool, path, max_side, error);
	file.bytes = file_load(pool, path, &file.size, error);
	if (!file.bytes)
		return NULL;

	struct image *image = image_decode(pool, &file, max_side, error);

	if (!image)
		error_locate(error, "%s", path);
	pool_free(pool, file.bytes);
	*orientation = file.orientation;
	return image;
}

struct image *image_load(struct pool *pool, const char *path, int32_t max_side, struct error *error)
{
	return image_load_oriented(pool, path, max_side, &(int){ 0 }, error);
}

void image_clear_color(struct image *image, uint32_t rgb)
{
	for (size_t i = 0; i < image_pixel_count(image); i++) {
		if (image->pixels[i] == (rgb | 0xff000000))
			image->pixels[i] = 0;
	}
}
