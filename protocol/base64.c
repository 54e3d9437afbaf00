#include "protocol/base64.h"

#include <stdlib.h>

char *base64_encode(const uint8_t *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	char *text = malloc((size + 2) / 3 * 4 + 1);
	char *next = text;

	if (!text)
		return NULL;
	for (size_t i = 0; i < size; i += 3) {
		uint32_t bits = 0;

		for (size_t j = i; j < i + 3; j++)
			bits = bits << 8 | (j < size ? bytes[j] : 0);
		for (size_t j = 0; j < 4; j++)
			*next++ = (char)(i + j <= size ? digits[bits >> (18 - 6 * j) & 63] : '=');
	}
	*next = '\0';
	return text;
}

enum {
	BAD = 64,
	GAP,
	PAD
};

/* clang-format off */
#define VALUE(c) (uint8_t)( \
	(c) >= 'A' && (c) <= 'Z' ? (c) - 'A' : \
	(c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 26 : \
	(c) >= '0' && (c) <= '9' ? (c) - '0' + 52 : \
	(c) == '+' ? 62 : (c) == '/' ? 63 : (c) == '=' ? PAD : \
	(c) == ' ' || (c) == '\t' || (c) == '\r' || (c) == '\n' ? GAP : BAD)
#define VALUES_4(c) VALUE(c), VALUE((c) + 1), VALUE((c) + 2), VALUE((c) + 3)
#define VALUES_16(c) VALUES_4(c), VALUES_4((c) + 4), VALUES_4((c) + 8), VALUES_4((c) + 12)
#define VALUES_64(c) VALUES_16(c), VALUES_16((c) + 16), VALUES_16((c) + 32), VALUES_16((c) + 48)
static const uint8_t values[256] = { VALUES_64(0), VALUES_64(64), VALUES_64(128), VALUES_64(192) };
/* clang-format on */

/* Whole groups of four digits, which is nearly all of any text. Returns how many there were. */
static size_t decode_groups(const uint8_t *text, size_t length, uint8_t *bytes)
{
	size_t groups = 0;

	for (; groups < length / 4; groups++, text += 4, bytes += 3) {
		uint32_t a = values[text[0]], b = values[text[1]];
		uint32_t c = values[text[2]], d = values[text[3]];
		uint32_t bits = a << 18 | b << 12 | c << 6 | d;

		if ((a | b | c | d) >= BAD)
			break;
		bytes[0] = (uint8_t)(bits >> 16);
		bytes[1] = (uint8_t)(bits >> 8);
		bytes[2] = (uint8_t)bits;
	}
	return groups;
}

bool base64_decode(struct base64_decoder *decoder, const char *text, size_t length, uint8_t *bytes,
		   size_t *size)
{
	const uint8_t *next = (const uint8_t *)text, *end = next + length;

	*size = 0;
	while (next < end) {
		if (decoder->bit_count == 0 && !decoder->padded) {
			size_t groups = decode_groups(next, (size_t)(end - next), bytes + *size);

			next += 4 * groups;
			*size += 3 * groups;
			if (next == end)
				break;
		}

		uint8_t value = values[*next++];

		if (value == BAD || (value < BAD && decoder->padded))
			return false;
		decoder->padded |= value == PAD;
		if (value > BAD)
			continue;
		decoder->bits = decoder->bits << 6 | value;
		decoder->bit_count += 6;
		if (decoder->bit_count >= 8) {
			decoder->bit_count -= 8;
			bytes[(*size)++] = (uint8_t)(decoder->bits >> decoder->bit_count);
		}
	}
	return true;
}
