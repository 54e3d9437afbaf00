#include "art.h"

#include <math.h>
#include <stdlib.h>

#define OPAQUE 0xff000000u

/* The share of a sprite's radius over which it fades. */
#define SOFT_EDGE 0.25

uint32_t art_noise(uint32_t x, uint32_t y, uint32_t seed)
{
	uint32_t bits = x * 0x9e3779b1u + y * 0x85ebca6bu + seed * 0xc2b2ae35u;

	for (int round = 0; round < 3; round++)
		bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
	return bits ^ bits >> 16;
}

/* Grainy, so that a tile that is one pixel out of place shows as a difference. */
static uint32_t color(uint32_t base, int x, int y, int variant)
{
	uint32_t tint = art_noise(variant, 0, base) & 0x3f3f3f;

	return base + tint + (art_noise(x, y, variant) & 0x1f) * 0x010101;
}

void art_square(struct picture *tile, int variant)
{
	uint32_t *pixel = tile->pixels;

	for (int y = 0; y < tile->size.height; y++) {
		for (int x = 0; x < tile->size.width; x++)
			*pixel++ = OPAQUE | color(0x809050, x, y, variant);
	}
}

void art_diamond(struct picture *tile, int variant)
{
	int width = tile->size.width, height = tile->size.height;

	art_square(tile, variant);
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			int across = abs(2 * x + 1 - width), down = abs(2 * y + 1 - height);

			if (across * height + down * width > width * height)
				tile->pixels[y * width + x] = 0;
		}
	}
}

void art_sprite(struct picture *tile, int variant)
{
	int width = tile->size.width, height = tile->size.height;

	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			double radius =
				hypot((2.0 * x + 1) / width - 1, (2.0 * y + 1) / height - 1);
			uint32_t alpha = lround(255 * fmin(fmax((1 - radius) / SOFT_EDGE, 0), 1));

			if (alpha)
				tile->pixels[y * width + x] =
					alpha << 24 | color(0x003810, x, y, variant);
		}
	}
}
