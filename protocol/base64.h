/*
 * Base64, for screenshots on the wire and for layer data in maps. Decoding can go piece by piece.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A new string, or NULL without memory. */
char *base64_encode(const uint8_t *bytes, size_t size);

/* All zeroes starts a text. */
struct base64_decoder {
	uint32_t bits;
	int bit_count;
	bool padded;
};

/*
 * Decodes the next piece into `bytes`, which has room for `length` of them, and gives their number
 * in `size`. White space is passed over. False if the text is not base64.
 */
bool base64_decode(struct base64_decoder *decoder, const char *text, size_t length, uint8_t *bytes,
		   size_t *size);
