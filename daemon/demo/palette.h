/* The town's colours, as 0xRRGGBB, and how they are mixed and varied. */
#pragma once

#include "gfx/image.h"

enum {
	SEA = 0x3795ba,
	SHALLOWS = 0x4cb1c6,
	LAGOON = 0x8adbd6,
	FOAM = 0xf0fbf6,
	SAND = 0xefdfae,
	GRASS = 0x97c268,
	GRASS_DARK = 0x79ab58,
	SOIL = 0xa07c55,
	WHEAT = 0xebc964,
	LAVENDER = 0xb59ae0,
	PAVING = 0xe9dcc3,
	TARMAC = 0x9c9a9f,

	STONE = 0xdccfb6,
	WHITE = 0xfffaf0,
	CREAM = 0xfbebc8,
	OCHRE = 0xf6cd78,
	ROSE = 0xf2b3a0,
	SKY = 0xb4d6e2,
	BRICK = 0xc9705a,
	TERRACOTTA = 0xe07a4f,
	RED = 0xd2524a,
	SLATE = 0x64799a,
	COPPER = 0x5cb09e,
	TIMBER = 0x8a6142,
	PLANK = 0xc9a070,
	IRON = 0x3d4658,
	GLASS = 0x4f7396,
	GOLD = 0xffd35c,
	SKIN = 0xe8b088,

	LEAF = 0x5ba14e,
	LIME = 0x8dbd48,
	NEEDLE = 0x3a8060,
	BLOSSOM = 0xf4a9bd,
	AMBER = 0xeba23f,

	SUNLIGHT = 0xfff6cf,
	SHADE = 0x232c58,
};

/* `from` at 0 and below, `to` at 1 and above. */
static inline uint32_t color_mix(uint32_t from, uint32_t to, float amount)
{
	if (amount <= 0 || amount >= 1)
		return amount <= 0 ? from : to;

	uint32_t part = (uint32_t)(amount * 256), rest = 256 - part;

	return (((from & 0xff00ff) * rest + (to & 0xff00ff) * part) >> 8 & 0xff00ff) |
	       (((from & 0xff00) * rest + (to & 0xff00) * part) >> 8 & 0xff00);
}

/* Warmer and brighter above 0, cooler and darker below. */
static inline uint32_t color_lit(uint32_t color, float light)
{
	return light > 0 ? color_mix(color, SUNLIGHT, light) : color_mix(color, SHADE, -light);
}

/* Looks random in [0, 1), and is always the same for the same numbers. */
static inline float scatter(int a, int b, int salt)
{
	uint32_t bits = (uint32_t)a * 0x9e3779b1U + (uint32_t)b * 0x7f4a7c15U +
			(uint32_t)salt * 0x632be5abU + 1;

	bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
	bits = (bits ^ bits >> 13) * 0x297a2d39U;
	return (float)(bits >> 16) / 65536;
}
