#include "demo/ground.h"

#include <math.h>

#include "demo/palette.h"

/* About a pixel, in cells. */
#define SOFTNESS 0.035F

/* Each kind of ground is a function from a place in the cell, (0, 0) to (1, 1), to a colour. */
typedef uint32_t shader(float x, float y, int form);

/* Paints over `below` where the distance to an edge is negative. */
static uint32_t inside(uint32_t below, uint32_t color, float distance)
{
	return color_mix(below, color, 0.5F - distance / SOFTNESS);
}

static float length(float x, float y)
{
	return sqrtf(x * x + y * y);
}

/* How far from the middle of its stripe, from -0.5 to 0.5, with that many stripes in a cell. */
static float stripe(float at, float count)
{
	return at * count - (float)(int)(at * count) - 0.5F;
}

/* A wave from -1 to 1 that repeats in every cell. */
static float wave(float at, float count)
{
	float part = stripe(at, count);

	return 16 * part * (0.5F - fabsf(part));
}

/*
 * 1 at the corners that are set and 0 at the others. On an edge, only its own two count. Bilinear
 * heights make a slanting coast scalloped, and flat facets make it straight: this lies between.
 */
static float between_corners(float x, float y, int corners, float straightness)
{
	float nw = (float)!!(corners & CORNER_NW), ne = (float)!!(corners & CORNER_NE);
	float sw = (float)!!(corners & CORNER_SW), se = (float)!!(corners & CORNER_SE);
	float faceted = nw != se ? MAX(x + y - 1, 0) : MIN(x, y);
	float twist = x * y + (faceted - x * y) * straightness;

	return nw + (ne - nw) * x + (sw - nw) * y + (nw - ne - sw + se) * twist;
}

/* The distance to the nearest of some dots, one in each square of a grid, and none on its lines. */
static float to_dot(float x, float y, float count, int salt)
{
	int col = (int)(x * count), row = (int)(y * count);

	return length(stripe(x, count) + (scatter(col, row, salt) - 0.5F) * 0.5F,
		      stripe(y, count) + (scatter(row, col, salt + 50) - 0.5F) * 0.5F) /
	       count;
}

static uint32_t rippled(uint32_t water, float x, float y, int form)
{
	if (form == 0)
		return water;

	float middle = form == 1 ? 0.35F : 0.65F;
	float thickness = 0.03F - (x - 0.5F) * (x - 0.5F) * 0.35F;

	return inside(water, color_mix(water, FOAM, 0.3F),
		      fabsf(y - middle + wave(x, 1) * 0.035F) - thickness);
}

static uint32_t sea(float x, float y, int form)
{
	return rippled(SEA, x, y, form);
}

static uint32_t shallows(float x, float y, int form)
{
	return rippled(SHALLOWS, x, y, form);
}

static uint32_t shelf(float x, float y, int corners)
{
	return color_mix(SEA, SHALLOWS, between_corners(x, y, corners, 0.9F));
}

static uint32_t shore(float x, float y, int corners)
{
	float height = between_corners(x, y, corners, 0.5F);

	height += height * (1 - height) * (wave(x, 1) + wave(y, 1)) * 0.05F;

	uint32_t color = color_mix(SHALLOWS, LAGOON, height / 0.36F);

	color = inside(color, FOAM, 0.33F - height);
	color = inside(color, color_mix(color_lit(SAND, -0.1F), SAND, (height - 0.42F) * 7),
		       0.4F - height);
	return inside(color, color_mix(GRASS_DARK, GRASS, (height - 0.8F) * 7), 0.78F - height);
}

static uint32_t grass(float x, float y, int form)
{
	if (form == 0)
		return GRASS;
	return inside(GRASS,
		      form == 1 ? color_mix(GRASS, GRASS_DARK, 0.7F) : color_lit(GRASS, 0.3F),
		      to_dot(x, y, 2, form) - 0.04F);
}

static uint32_t flowers(float x, float y, int form)
{
	float edge =
		length(MAX(fabsf(x - 0.5F) - 0.25F, 0), MAX(fabsf(y - 0.5F) - 0.25F, 0)) - 0.19F;
	uint32_t petal = scatter((int)(x * 5), (int)(y * 5), 7) < 0.35F ? WHITE : form ? GOLD : RED;

	return inside(GRASS, inside(LEAF, petal, to_dot(x, y, 5, form) - 0.055F), edge);
}

static uint32_t field(float x, float y, int crop)
{
	float across = stripe(y, 3);

	if (crop == CROP_WHEAT)
		return color_mix(WHEAT, SOIL, 0.16F + wave(x, 4) * 0.16F + wave(y, 5) * 0.03F);

	uint32_t plant = color_lit(crop == CROP_LAVENDER ? LAVENDER : LIME, -across * 0.5F);

	return inside(crop == CROP_LAVENDER ? color_lit(LAVENDER, -0.4F) : SOIL, plant,
		      (fabsf(across) - 0.3F - wave(x, 4) * 0.06F) / 3);
}

static uint32_t paving(float x, float y, int form)
{
	uint32_t stone = color_mix(PAVING, form ? TERRACOTTA : WHITE,
				   scatter((int)(x * 3), (int)(y * 3), 3) * 0.16F + 0.08F);
	float joint = 0.5F - MAX(fabsf(stripe(x, 3)), fabsf(stripe(y, 3)));

	return inside(stone, color_lit(stone, -0.09F), joint / 3 - 0.012F);
}

/* The distance to the road's centre line, from a place measured from the middle of the cell. */
static float to_centre_line(float x, float y, int ways)
{
	bool across = ways & (x < 0 ? WAY_WEST : WAY_EAST);
	bool along = ways & (y < 0 ? WAY_NORTH : WAY_SOUTH);

	/* Between two ways out, the kerb curves round the cell's corner. */
	if (across && along)
		return 0.5F - length(0.5F - fabsf(x), 0.5F - fabsf(y));
	if (across || along)
		return fabsf(across ? y : x);
	return length(x, y);
}

static uint32_t road(float x, float y, int ways)
{
	float off = to_centre_line(x - 0.5F, y - 0.5F, ways);
	uint32_t color = inside(PAVING, WHITE, off - 0.37F);

	color = inside(color, color_lit(TARMAC, MIN(0.26F - off, 0) * 1.6F), off - 0.33F);
	if (ways == (WAY_EAST | WAY_WEST) || ways == (WAY_NORTH | WAY_SOUTH))
		color = inside(color, PAVING,
			       MAX(off - 0.018F, fabsf((ways & WAY_EAST ? x : y) - 0.5F) - 0.2F));
	return color;
}

static const struct {
	shader *shade;
	const char *properties;
} kinds[GROUND_KINDS] = {
	[GROUND_SEA] = { sea, "{\"kind\":\"water\",\"blocked\":true}" },
	[GROUND_SHELF] = { shelf, "{\"kind\":\"water\",\"blocked\":true}" },
	[GROUND_SHALLOWS] = { shallows, "{\"kind\":\"water\",\"blocked\":true}" },
	[GROUND_SHORE] = { shore, "{\"kind\":\"shore\",\"blocked\":true}" },
	[GROUND_GRASS] = { grass, "{\"kind\":\"grass\"}" },
	[GROUND_FLOWERS] = { flowers, "{\"kind\":\"flowers\",\"blocked\":true}" },
	[GROUND_FIELD] = { field, "{\"kind\":\"field\"}" },
	[GROUND_PAVING] = { paving, "{\"kind\":\"paving\"}" },
	[GROUND_ROAD] = { road, "{\"kind\":\"road\"}" },
};

const char *ground_properties(struct ground ground)
{
	return kinds[ground.kind].properties;
}

struct image *ground_draw(struct ground ground, const struct projection *view, struct pool *pool,
			  struct error *error)
{
	struct size size = view->tile;
	struct image *image = image_create(pool, size, error);

	for (int32_t y = 0; image && y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++) {
			struct point center = { (float)(2 * x + 1 - size.width) / 2,
						(float)(2 * y + 1 - size.height) / 2 };
			struct vec at = unproject(view, center);

			/* At these tile sizes, no pixel's centre lies on an edge. */
			if (fabsf(at.x) < 0.5F && fabsf(at.y) < 0.5F)
				image->pixels[y * size.width + x] =
					0xff000000 | kinds[ground.kind].shade(
							     at.x + 0.5F, at.y + 0.5F, ground.form);
		}
	}
	return image;
}
