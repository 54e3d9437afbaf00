#include "gfx/jpeg.h"

#include <endian.h>
#include <string.h>
#include <turbojpeg.h>

#define PIXEL_ORDER (BYTE_ORDER == LITTLE_ENDIAN ? TJPF_BGRA : TJPF_ARGB)
#define EXIF_SEGMENT 0xe1
#define EXIF_ORIENTATION 0x112

/* Accepts harmless flaws that cameras and scanners leave. libjpeg reports them only as text. */
static bool went_well(tjhandle decoder, int status)
{
	if (status == 0)
		return true;

	bool warning = tjGetErrorCode(decoder) == TJERR_WARNING;
	const char *text = tjGetErrorStr2(decoder);

	return warning && (strstr(text, "extraneous bytes") || strstr(text, "Invalid SOS"));
}

/* In CMYK as Adobe's programs save it and Tiled reads it, 255 means no ink. */
static void convert_from_cmyk(struct image *image)
{
	for (size_t i = 0; i < (size_t)image->size.width * (size_t)image->size.height; i++) {
		uint32_t cmyk = be32toh(image->pixels[i]);

		image->pixels[i] = 0xff000000 | pixel_premultiply(cmyk << 24 | cmyk >> 8);
	}
}

static bool decompress(tjhandle decoder, const uint8_t *bytes, size_t size, int colors,
		       struct image *image)
{
	bool inks = colors == TJCS_CMYK || colors == TJCS_YCCK;
	int status = tjDecompress2(decoder, bytes, size, (unsigned char *)image->pixels, 0, 0, 0,
				   inks ? TJPF_CMYK : PIXEL_ORDER, TJFLAG_LIMITSCANS);

	if (inks)
		convert_from_cmyk(image);
	return went_well(decoder, status);
}

static struct image *explain(tjhandle decoder, struct error *error)
{
	const char *text = tjGetErrorStr2(decoder);

	if (strstr(text, "Insufficient memory") || strstr(text, "allocation failure"))
		return no_memory(error);
	return fail_null(error, ERROR_INVALID, "unusable JPEG: %s", text);
}

struct image *jpeg_decode(struct pool *pool, const uint8_t *bytes, size_t size, int32_t max_side,
			  struct error *error)
{
	tjhandle decoder = tjInitDecompress();
	struct image *image = NULL;
	struct size pixels = { 0, 0 };
	int sampling, colors = TJCS_RGB;

	if (!decoder)
		return no_memory(error);

	bool ok = went_well(decoder, tjDecompressHeader3(decoder, bytes, size, &pixels.width,
							 &pixels.height, &sampling, &colors));

	if (ok)
		image = image_create_within(pool, pixels, max_side, error);
	if (!ok || (image && !decompress(decoder, bytes, size, colors, image)))
		image = explain(decoder, error);
	tjDestroy(decoder);
	return image;
}

struct tiff {
	const uint8_t *bytes;
	size_t size;
};

/* Returns 0 if the number lies past the end. */
static uint32_t read_number(struct tiff tiff, size_t at, size_t length)
{
	uint32_t number = 0;

	for (size_t i = 0; at < tiff.size && length <= tiff.size - at && i < length; i++)
		number = number << 8 | tiff.bytes[at + (tiff.bytes[0] == 'I' ? length - 1 - i : i)];
	return number;
}

static int tiff_orientation(struct tiff tiff)
{
	size_t directory = read_number(tiff, 4, 4);

	for (size_t i = read_number(tiff, directory, 2); i-- > 0;) {
		size_t entry = directory + 2 + 12 * i;
		uint32_t value = read_number(tiff, entry + 8, 2);

		if (read_number(tiff, entry, 2) == EXIF_ORIENTATION && value >= 1 && value <= 8)
			return (int)value;
	}
	return 1;
}

int jpeg_orientation(const uint8_t *bytes, size_t size)
{
	const size_t header = 10; /* the marker, the length, and "Exif" with two zeroes */

	for (size_t at = 2; at + header < size && bytes[at] == 0xff;) {
		if (bytes[at + 1] == EXIF_SEGMENT && memcmp(bytes + at + 4, "Exif", 5) == 0)
			return tiff_orientation(
				(struct tiff){ bytes + at + header, size - at - header });
		at += 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
	}
	return 1;
}
