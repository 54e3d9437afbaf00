/* WebP files. */
#include <endian.h>
#include <errno.h>
#include <webp/decode.h>

#include "gfx/decoders.h"

/* libwebp holds a lossless image whole, and the transparency of a lossy one. */
#define BYTES_PER_PIXEL 5

static bool check_status(VP8StatusCode status, struct error *error)
{
	if (status == VP8_STATUS_OUT_OF_MEMORY)
		return fail_memory(error);
	if (status == VP8_STATUS_UNSUPPORTED_FEATURE)
		return fail(error, ERROR_INVALID, "animated WebP is not supported; save one frame");
	return status == VP8_STATUS_OK ||
	       fail(error, ERROR_INVALID, "broken WebP: it is cut off or damaged");
}

/* libwebp reports some failures of malloc() as damage to the file. */
static VP8StatusCode decode(const struct image_file *file, WebPDecoderConfig *config)
{
	errno = 0;

	VP8StatusCode status = WebPDecode(file->bytes, file->size, config);

	return status != VP8_STATUS_OK && errno == ENOMEM ? VP8_STATUS_OUT_OF_MEMORY : status;
}

static bool read_pixels(WebPDecoderConfig *config, const struct image_file *file,
			struct budget *budget, struct image *image, struct error *error)
{
	size_t count = image_pixel_count(image), borrowed = count * BYTES_PER_PIXEL;

	if (!budget_take(budget, borrowed, error))
		return false;
	config->output.colorspace = BYTE_ORDER == LITTLE_ENDIAN ? MODE_BGRA : MODE_ARGB;
	config->output.is_external_memory = true;
	config->output.u.RGBA =
		(WebPRGBABuffer){ (uint8_t *)image->pixels, 4 * image->size.width, 4 * count };

	bool ok = check_status(decode(file, config), error);

	budget_give(budget, borrowed);
	for (size_t i = 0; ok && config->input.has_alpha && i < count; i++)
		image->pixels[i] = pixel_premultiply(image->pixels[i]);
	return ok;
}

struct image *webp_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			  struct error *error)
{
	WebPDecoderConfig config;

	WebPInitDecoderConfig(&config);
	if (!check_status(WebPGetFeatures(file->bytes, file->size, &config.input), error))
		return NULL;

	struct image *image = image_create_within(
		pool, (struct size){ config.input.width, config.input.height }, max_side, error);

	if (!image || read_pixels(&config, file, pool->budget, image, error))
		return image;
	pool_free(pool, image);
	return NULL;
}
