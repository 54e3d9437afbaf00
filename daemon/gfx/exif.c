#include "gfx/exif.h"

#include <string.h>

#define HEADER_SIZE 6 /* "Exif" and two zeroes */
#define ORIENTATION_TAG 0x112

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

int exif_orientation(const uint8_t *segment, size_t size)
{
	if (size < HEADER_SIZE || memcmp(segment, "Exif", sizeof("Exif")) != 0)
		return 0;

	struct tiff tiff = { segment + HEADER_SIZE, size - HEADER_SIZE };
	size_t directory = read_number(tiff, 4, 4);

	for (size_t i = read_number(tiff, directory, 2); i-- > 0;) {
		size_t entry = directory + 2 + 12 * i;
		uint32_t value = read_number(tiff, entry + 8, 2);

		if (read_number(tiff, entry, 2) == ORIENTATION_TAG && value >= 1 && value <= 8)
			return (int)value;
	}
	return 0;
}
