/* A small font for the daemon's own words, which works where no font is installed. */
#pragma once

#include "base/geometry.h"

/* The room that a character takes at scale 1. */
#define BITMAP_FONT_WIDTH 6
#define BITMAP_FONT_HEIGHT 11

/* What is written on, and how. */
struct bitmap_font_pen {
	uint32_t *pixels; /* row after row, with no gap */
	struct rect rect; /* the pixels it holds; all drawing is cut to it */
	int32_t scale;
	uint32_t color; /* replaces what is there */
};

/* Draws `length` bytes of ASCII; any other byte shows as a box. (x, y) is the top left. */
void bitmap_font_draw(const struct bitmap_font_pen *pen, const char *text, size_t length, int32_t x,
		      int32_t y);

/* The length of the first line, wrapped at that many columns. `rest` gets the start of the next. */
size_t bitmap_font_break_line(const char *text, size_t columns, const char **rest);
