#include "gfx/png_encode.h"

#include <spng.h>
#include <stdlib.h>

/* A client is waiting for the screenshot, so speed matters more than size. */
#define COMPRESSION_LEVEL 3

static void read_upright(const struct surface *surface, enum rotation rotation, int32_t y,
			 uint32_t *row)
{
	struct size size = size_rotated(surface->size, rotation);
	struct rect whole = rect_rotated(rect_at(0, 0, size), rotation);

	if (rotation == ROTATE_0) {
		surface->format->unpack(row, surface_at(surface, 0, y), size.width);
		return;
	}
	for (int32_t x = 0; x < size.width; x++) {
		struct rect pixel = rect_rotated((struct rect){ x, y, x + 1, y + 1 }, rotation);

		surface->format->unpack(
			&row[x], surface_at(surface, pixel.x0 - whole.x0, pixel.y0 - whole.y0), 1);
	}
}

static int encode_rows(spng_ctx *png, const struct surface *surface, enum rotation rotation,
		       uint32_t *row)
{
	int32_t width = size_rotated(surface->size, rotation).width;
	uint8_t *rgb = (uint8_t *)row;
	int status = 0;

	for (int32_t y = 0; status == 0; y++) {
		read_upright(surface, rotation, y, row);
		for (size_t x = 0; x < (size_t)width; x++) {
			uint32_t pixel = row[x];

			rgb[3 * x] = (uint8_t)(pixel >> 16);
			rgb[3 * x + 1] = (uint8_t)(pixel >> 8);
			rgb[3 * x + 2] = (uint8_t)pixel;
		}
		status = spng_encode_row(png, rgb, (size_t)width * 3);
	}
	return status == SPNG_EOI ? 0 : status;
}

uint8_t *png_encode(const struct surface *surface, enum rotation rotation, size_t *size,
		    struct error *error)
{
	struct spng_ihdr header = {
		.width = (uint32_t)size_rotated(surface->size, rotation).width,
		.height = (uint32_t)size_rotated(surface->size, rotation).height,
		.bit_depth = 8,
		.color_type = SPNG_COLOR_TYPE_TRUECOLOR,
	};
	spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
	uint32_t *row = calloc(header.width, sizeof(*row));
	uint8_t *bytes = NULL;
	int status = SPNG_EMEM;

	if (png && row) {
		spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
		spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
		spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_NONE);
		spng_set_ihdr(png, &header);
		status = spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
					   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
	}
	if (status == 0)
		status = encode_rows(png, surface, rotation, row);
	if (status == 0)
		bytes = spng_get_png_buffer(png, size, &status);
	spng_ctx_free(png);
	free(row);
	return bytes ? bytes
		     : fail_null(error, ERROR_INTERNAL, "cannot make a PNG: %s",
				 spng_strerror(status));
}
