/* Text as people type it: numbers, truth values and colours, and making it safe to show. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Overwrites control characters, and bytes that are not UTF-8, with '?'. */
void text_make_printable(char *text);

/* Each of these takes the whole text, less the white space around it, in any letter case. */
bool text_is(const char *text, const char *word);
/* A finite decimal number. */
bool text_to_number(const char *text, double *number);
/* true, yes, on or 1, and their opposites. */
bool text_to_bool(const char *text, bool *value);
/* CSS's #rgb, #rrggbb or #rrggbbaa, to 0xAARRGGBB, not premultiplied. */
bool text_to_color(const char *text, uint32_t *argb);
