#include "picture.h"

#include <endian.h>
#include <errno.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

#define BUFFER_ALIGNMENT 4096

bool picture_alloc(struct picture *picture, struct size size, struct error *error)
{
	picture->size = size;
	picture->pixels =
		aligned_alloc(BUFFER_ALIGNMENT, roundup(picture_bytes(picture), BUFFER_ALIGNMENT));
	if (!picture->pixels)
		return fail_memory(error);
	memset(picture->pixels, 0, picture_bytes(picture));
	return true;
}

void picture_free(struct picture *picture)
{
	free(picture->pixels);
	*picture = (struct picture){ 0 };
}

bool picture_is_opaque(const struct picture *picture)
{
	for (size_t i = 0; i < picture_area(picture); i++) {
		if (picture->pixels[i] >> 24 != 0xff)
			return false;
	}
	return true;
}

static int encode(const struct picture *rgba, FILE *file)
{
	struct spng_ihdr header = {
		.width = rgba->size.width,
		.height = rgba->size.height,
		.bit_depth = 8,
		.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
	};
	spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
	int problem = png ? spng_set_png_file(png, file) : SPNG_EMEM;

	if (!problem)
		problem = spng_set_ihdr(png, &header);
	if (!problem)
		problem = spng_encode_image(png, rgba->pixels, picture_bytes(rgba), SPNG_FMT_PNG,
					    SPNG_ENCODE_FINALIZE);
	spng_ctx_free(png);
	return problem;
}

static bool save_rgba(const struct picture *rgba, const char *path, struct error *error)
{
	FILE *file = fopen(path, "we");

	if (!file)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));

	int problem = encode(rgba, file);

	if (fclose(file) != 0)
		return fail(error, ERROR_INTERNAL, "%s: %s", path, strerror(errno));
	return !problem || fail(error, ERROR_INTERNAL, "%s: %s", path, spng_strerror(problem));
}

bool picture_save(const struct picture *picture, const char *path, struct error *error)
{
	struct picture rgba;

	if (!picture_alloc(&rgba, picture->size, error))
		return false;
	for (size_t i = 0; i < picture_area(picture); i++)
		rgba.pixels[i] = htobe32(picture->pixels[i] << 8 | picture->pixels[i] >> 24);

	bool ok = save_rgba(&rgba, path, error);

	picture_free(&rgba);
	return ok;
}

bool picture_decode(struct picture *picture, const void *png, size_t size, struct error *error)
{
	spng_ctx *reader = spng_ctx_new(0);
	int problem = reader ? spng_set_png_buffer(reader, png, size) : SPNG_EMEM;
	struct spng_ihdr header;

	if (!problem)
		problem = spng_get_ihdr(reader, &header);
	if (!problem && header.width != (uint32_t)picture->size.width)
		problem = SPNG_EWIDTH;
	if (!problem && header.height != (uint32_t)picture->size.height)
		problem = SPNG_EHEIGHT;
	if (!problem)
		problem = spng_decode_image(reader, picture->pixels, picture_bytes(picture),
					    SPNG_FMT_RGBA8, 0);
	spng_ctx_free(reader);
	if (problem)
		return fail(error, ERROR_INVALID, "bad PNG: %s", spng_strerror(problem));
	for (size_t i = 0; i < picture_area(picture); i++) {
		uint32_t rgba = be32toh(picture->pixels[i]);

		picture->pixels[i] = rgba >> 8 | rgba << 24;
	}
	return true;
}

int picture_difference(const struct picture *a, const struct picture *b)
{
	int largest = 0;

	for (size_t i = 0; i < picture_area(a); i++) {
		for (int shift = 0; shift < 24; shift += 8) {
			int difference = abs((int)(a->pixels[i] >> shift & 0xff) -
					     (int)(b->pixels[i] >> shift & 0xff));

			largest = MAX(largest, difference);
		}
	}
	return largest;
}
