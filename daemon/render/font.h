/* A small font for the daemon's own words, which works where no font is installed. */
#pragma once

#include "render/canvas.h"

/* The room that a character takes at scale 1. */
#define FONT_WIDTH 6
#define FONT_HEIGHT 11

/* Draws `length` bytes of ASCII; any other byte shows as a box. (x, y) is the top left. */
void font_draw(const struct canvas *canvas, const char *text, size_t length, int32_t x, int32_t y,
	       int32_t scale, uint32_t color);
