/* The island's natural features: the coast, the bay, the river and the woods. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "demo/palette.h"
#include "demo/town_layout.h"

#define CORNERS (2 * ISLAND_REACH + 1)
#define SHELF_WIDTH 2

enum depth {
	DEEP,
	SHALLOW,
	DRY
};

/* Smooth noise from 0 to 1, with hills about `size` cells apart. */
static float rolling(int x, int y, int size, int salt)
{
	int col = (int)floor_div(x, size), row = (int)floor_div(y, size);
	float east = (float)(x - col * size) / (float)size,
	      south = (float)(y - row * size) / (float)size;
	float top = scatter(col, row, salt) * (1 - east) + scatter(col + 1, row, salt) * east;
	float bottom =
		scatter(col, row + 1, salt) * (1 - east) + scatter(col + 1, row + 1, salt) * east;

	return top + (bottom - top) * south;
}

static bool within(int x, int y, float radius)
{
	return (float)(x * x + y * y) < radius * radius;
}

/* The river runs straight through the town, so that one bridge fits every street. */
static bool in_river(int x, int y)
{
	int beyond = abs(y) - 19;
	float bend = beyond > 0 ? 2.5F * (cosf((float)beyond * 0.35F) - 1) : 0;

	return fabsf((float)x - 8 - bend) < 1.5F;
}

/* Whether the north-west corner of that cell is on land. */
static bool is_dry(int x, int y)
{
	bool island = within(x + 1, y, 30 + 6 * rolling(x, y, 7, 1));
	bool bay = within(x - 28, y, 12.6F);
	bool islet = within(2 * x - 47, 2 * y + 1, 5.2F);
	bool pond = within(2 * x + 15, 2 * y - 16, 3.7F);

	return islet || (island && !bay && !pond && !in_river(x, y));
}

static void raise_shelf(uint8_t depths[CORNERS][CORNERS], int col, int row)
{
	for (int y = MAX(row - SHELF_WIDTH, 0); y <= MIN(row + SHELF_WIDTH, CORNERS - 1); y++)
		for (int x = MAX(col - SHELF_WIDTH, 0); x <= MIN(col + SHELF_WIDTH, CORNERS - 1);
		     x++)
			if (depths[y][x] == DEEP && within(x - col, y - row, SHELF_WIDTH + 0.5F))
				depths[y][x] = SHALLOW;
}

static uint8_t corners_above(uint8_t depths[CORNERS][CORNERS], int col, int row, enum depth depth)
{
	return (depths[row][col] > depth ? CORNER_NW : 0) |
	       (depths[row][col + 1] > depth ? CORNER_NE : 0) |
	       (depths[row + 1][col] > depth ? CORNER_SW : 0) |
	       (depths[row + 1][col + 1] > depth ? CORNER_SE : 0);
}

/* Most cells are plain. A share of them get one of two patterns. */
static struct ground patterned(enum ground_kind kind, int x, int y, float share)
{
	float luck = scatter(x, y, 2);

	return (struct ground){ kind, (luck < share) + (luck < share / 2) };
}

struct site island_open_sea(int x, int y)
{
	struct site site = { .ground = patterned(GROUND_SEA, x, y, 0.2F) };

	if (scatter(x, y, 7) < 0.004F) {
		site.symbol = (x + y) % 2 ? 'y' : 'z';
		site.anchor = true;
	}
	return site;
}

static struct site wild_site(uint8_t depths[CORNERS][CORNERS], int col, int row)
{
	uint8_t dry = corners_above(depths, col, row, SHALLOW);
	uint8_t shallow = corners_above(depths, col, row, DEEP);

	if (dry == CORNER_ALL)
		return (struct site){ .ground = patterned(GROUND_GRASS, col, row, 0.5F) };
	if (dry)
		return (struct site){ .ground = { GROUND_SHORE, dry } };
	if (shallow == CORNER_ALL)
		return (struct site){ .ground = patterned(GROUND_SHALLOWS, col, row, 0.4F) };
	if (shallow)
		return (struct site){ .ground = { GROUND_SHELF, shallow } };
	return island_open_sea(col, row);
}

void island_shape(struct town_layout *town)
{
	uint8_t depths[CORNERS][CORNERS] = { 0 };

	for (int row = 0; row < CORNERS; row++) {
		for (int col = 0; col < CORNERS; col++) {
			if (is_dry(col - ISLAND_REACH, row - ISLAND_REACH)) {
				depths[row][col] = DRY;
				raise_shelf(depths, col, row);
			}
		}
	}
	for (int row = 0; row < CORNERS - 1; row++)
		for (int col = 0; col < CORNERS - 1; col++)
			town->sites[row][col] = wild_site(depths, col, row);
}

char island_growth(int x, int y)
{
	float density = (rolling(x, y, 6, 3) - 0.42F) * 2.6F;
	const char *species = rolling(x, y, 9, 4) < 0.5F ? "pppppppo" : "ooolllmb";

	if (scatter(x, y, 5) >= MIN(MAX(density, 0.05F), 0.7F))
		return 0;
	return species[(size_t)(scatter(x, y, 6) * (float)strlen(species))];
}
