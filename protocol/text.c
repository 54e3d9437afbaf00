#include "protocol/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACE " \t\r\n"

static bool is_blank(const char *text)
{
	return text[strspn(text, SPACE)] == '\0';
}

/* The length of the printable UTF-8 character here, or 0. */
static int printable_length(const unsigned char *bytes)
{
	static const uint32_t smallest[] = { 0, 0, 0xa0, 0x800, 0x10000 };

	if (bytes[0] < 0x80)
		return bytes[0] >= ' ' && bytes[0] != 0x7f;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
		return 0;

	int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
	uint32_t point = bytes[0] & (0x7fU >> length);

	for (int i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		point = point << 6 | (bytes[i] & 0x3f);
	}
	if (point < smallest[length] || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff))
		return 0;
	return length;
}

void text_make_printable(char *text)
{
	while (*text) {
		int length = printable_length((const unsigned char *)text);

		if (length == 0)
			*text++ = '?';
		text += length;
	}
}

bool text_is(const char *text, const char *word)
{
	size_t length = strlen(word);

	text += strspn(text, SPACE);
	return strncasecmp(text, word, length) == 0 && is_blank(text + length);
}

bool text_to_number(const char *text, double *number)
{
	char *end;

	*number = strtod(text, &end);
	return end != text && is_blank(end) && isfinite(*number) && !strpbrk(text, "xX");
}

bool text_to_bool(const char *text, bool *value)
{
	static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1" };

	for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++) {
		if (text_is(text, words[i])) {
			*value = i % 2;
			return true;
		}
	}
	return false;
}

bool text_to_color(const char *text, uint32_t *argb)
{
	text += strspn(text, SPACE);
	if (*text++ != '#')
		return false;

	size_t digits = strspn(text, "0123456789abcdefABCDEF");
	uint32_t value = (uint32_t)strtoul(text, NULL, 16);

	if (digits == 3)
		*argb = 0xff000000 |
			((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
	else if (digits == 6)
		*argb = 0xff000000 | value;
	else if (digits == 8)
		*argb = value << 24 | value >> 8;
	else
		return false;
	return is_blank(text + digits);
}
